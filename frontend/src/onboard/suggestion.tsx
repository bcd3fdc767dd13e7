import { type Draft, type ExtractedItem, parseLabel, type StockDetails } from '@ainventory/contract';
import { type ReactNode, useEffect, useState } from 'react';
import { AmountField, readAmount } from '../items/amount-field.tsx';
import { NewItemForm, valuesFromCode } from '../items/new-item-form.tsx';
import { PlaceForm } from '../places/place-form.tsx';
import { keyFor } from '../store/item-keys.ts';
import type { ShownItem, View } from '../store/view.ts';
import { useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { formatQuantity } from '../ui/format.ts';
import { Loading, Notice } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { noteInDraft, readDraft } from './drafts.ts';
import type { QueuedPhoto, Verdict } from './photo-db.ts';

interface SuggestionProps {
  photo: QueuedPhoto;
  /** Its place among the photo's suggestions. */
  index: number;
  item: ExtractedItem;
  ignoresTaps?: boolean;
  onSaved: (verdict: Verdict) => Promise<void>;
  /** More buttons, beside the one that saves. */
  children: ReactNode;
}

export function Suggestion(props: SuggestionProps): ReactNode {
  const { photo, index, item, ignoresTaps, onSaved, children } = props;
  const saved = (id: string): Promise<void> => onSaved({ path: `/places/${id}`, usesPhoto: false });
  return (
    <div
      style={{ pointerEvents: ignoresTaps ? 'none' : undefined }}
      onInput={(event) => noteInDraft(photo.id, index, event)}
    >
      {photo.mode === 'items' ? (
        <ItemSuggestion {...props} />
      ) : (
        <PlaceForm initialName={readDraft(photo.id, index).name ?? item.name} onSaved={saved}>
          {children}
        </PlaceForm>
      )}
    </div>
  );
}

/** An item that the store has already, and the words for how it was recognised. */
interface Known {
  item: ShownItem;
  by: string;
}

async function findKnown(view: View, { barcode, partNumber }: FormValues): Promise<Known | null> {
  const [byCode] = barcode ? await view.withKey(keyFor.code(barcode)) : [];
  if (byCode) return { item: byCode, by: `Barcode ${barcode}` };
  const [byPart] = partNumber ? await view.withKey(keyFor.part(partNumber)) : [];
  return byPart ? { item: byPart, by: `Part number ${byPart.partNumber}` } : null;
}

function ItemSuggestion({ photo, index, item, onSaved, children }: SuggestionProps): ReactNode {
  const { extraction, code } = photo;
  const { query, engine } = useWorkspace();
  // Among several items, nothing says whose the barcode is.
  const ownCode = (extraction?.items.length ?? 0) > 1 ? '' : (code ?? '');
  const { lot, serial, expiry } = parseLabel(ownCode);
  const scanned = valuesFromCode(ownCode);
  // What a barcode says is exact, and what a model reads is not.
  const partNumber = scanned.partNumber ?? item.partNumber;
  const { barcode } = scanned;

  const [known, setKnown] = useState<Known | null>();
  const [isAnother, setAnother] = useState(false);
  const settled = Object.keys(photo.verdicts).length;
  // Not a live query, which would find the new item itself as it is saved.
  // biome-ignore lint/correctness/useExhaustiveDependencies: another suggestion may have become this item
  useEffect(() => {
    engine
      .caughtUp()
      .then(() => query((view) => findKnown(view, { barcode, partNumber })))
      .then(setKnown, toastError);
  }, [engine, query, barcode, partNumber, settled]);

  if (known === undefined) return <Loading />;
  if (known && !isAnother) {
    return (
      <AddToKnown
        known={known}
        initialAmount={scanned.quantity}
        details={{ lot, serial, expiry }}
        onAdded={() => onSaved({ path: `/items/${known.item.id}`, usesPhoto: false })}
      >
        <Button onClick={() => setAnother(true)}>It is another item</Button>
        {children}
      </AddToKnown>
    );
  }
  return (
    <NewItemForm
      initial={{ ...item, ...scanned, partNumber, ...readDraft(photo.id, index) }}
      details={{ lot, serial, expiry }}
      photoId={extraction?.photoId}
      onSaved={(id) => onSaved({ path: `/items/${id}`, usesPhoto: true })}
    >
      {children}
    </NewItemForm>
  );
}

interface AddToKnownProps {
  known: Known;
  initialAmount?: string;
  details: StockDetails;
  onAdded: () => unknown;
  children: ReactNode;
}

function AddToKnown({
  known: { item, by },
  initialAmount = '1',
  details,
  onAdded,
  children,
}: AddToKnownProps): ReactNode {
  const { change } = useWorkspace();
  const [amount, setAmount] = useState(initialAmount);

  async function add(): Promise<void> {
    const delta = readAmount('delta', amount);
    const revival: Draft[] = item.archived ? [{ type: 'item.archive', itemId: item.id, archived: false }] : [];
    const done = `Added ${formatQuantity(delta)} to ${item.name}`;
    await change({ done }, ...revival, { type: 'stock.adjust', itemId: item.id, delta, ...details });
    await onAdded();
  }

  return (
    <Form onSubmit={add} toastFailure>
      <Notice>
        {by} is known: {item.name}, with {formatQuantity(item.quantity)} in stock.
        {item.archived && ' It is archived, and adding to it brings it back.'}
      </Notice>
      <AmountField name="delta" label="Amount" value={amount} onChange={setAmount} />
      <div className="actions">
        <SubmitButton>Add to its stock</SubmitButton>
        {children}
      </div>
    </Form>
  );
}
