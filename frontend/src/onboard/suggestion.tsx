import { type ExtractedItem, parseLabel } from '@ainventory/contract';
import { type ReactNode, useEffect, useState } from 'react';
import { findKnown, type Known } from '../items/add-to-known.tsx';
import { NewItemForm, valuesFromCode } from '../items/new-item-form.tsx';
import { PlaceForm } from '../places/place-form.tsx';
import { useWorkspace } from '../store/workspace.ts';
import type { FormValues } from '../ui/form.tsx';
import { Loading } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { noteInDraft, readDraft } from './drafts.ts';
import type { QueuedPhoto, Verdict } from './photo-db.ts';

interface SuggestionProps {
  photo: QueuedPhoto;
  /** This is the index among the photo's suggestions. */
  index: number;
  item: ExtractedItem;
  ignoresTaps?: boolean;
  onSaved: (verdict: Verdict) => Promise<void>;
  /** These buttons appear beside the one that saves. */
  children: ReactNode;
}

export function Suggestion(props: SuggestionProps): ReactNode {
  const { photo, index, item, ignoresTaps, onSaved, children } = props;
  const saved = (id: string): Promise<void> => onSaved({ path: `/places/${id}`, usesPhoto: false });
  return (
    <div
      style={{ pointerEvents: ignoresTaps ? 'none' : undefined }}
      onInput={({ target }) => noteInDraft(photo.id, index, target as HTMLInputElement)}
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

function ItemSuggestion({ photo, index, item, onSaved, children }: SuggestionProps): ReactNode {
  const { extraction, code } = photo;
  const { query, engine } = useWorkspace();
  // Among several items, nothing says whose the barcode is.
  const ownCode = (extraction?.items.length ?? 0) > 1 ? '' : (code ?? '');
  const { lot, serial, expiry } = parseLabel(ownCode);
  const scanned = valuesFromCode(ownCode);
  // What a barcode says is exact, and what a model reads is not.
  const read: FormValues = { ...item, ...scanned, partNumber: scanned.partNumber ?? item.partNumber };

  const [known, setKnown] = useState<Known | null>();
  const settled = Object.keys(photo.verdicts).length;
  // A live query is not used, because it would find the new item itself as it is saved.
  // biome-ignore lint/correctness/useExhaustiveDependencies: another suggestion may have become this item
  useEffect(() => {
    engine
      .caughtUp()
      .then(() => query((view) => findKnown(view, { ...read, ...readDraft(photo.id, index) })))
      .then(setKnown, toastError);
  }, [engine, query, read.barcodes, read.partNumber, settled]);

  if (known === undefined) return <Loading />;
  return (
    <NewItemForm
      initial={{ ...read, ...readDraft(photo.id, index) }}
      details={{ lot, serial, expiry }}
      photoId={extraction?.photoId}
      recognised={known}
      onAmount={(value) => noteInDraft(photo.id, index, { name: 'quantity', value })}
      onSaved={({ id, isNew }) => onSaved({ path: `/items/${id}`, usesPhoto: isNew })}
    >
      {children}
    </NewItemForm>
  );
}
