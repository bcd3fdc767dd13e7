import { type Draft, lastingCode, parseLabel, type StockDetails } from '@ainventory/contract';
import { type ReactNode, useState } from 'react';
import { v4 as uuid } from 'uuid';
import { keyFor } from '../store/item-keys.ts';
import type { ShownItem } from '../store/view.ts';
import { useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { formatQuantity } from '../ui/format.ts';
import { FieldError, writeNumber } from '../ui/typed-number.ts';
import { useEdits } from '../ui/use-edits.ts';
import { AddToKnown, type Destination, findKnown, type Known } from './add-to-known.tsx';
import type { Direction } from './adjust-many.ts';
import { readAmount } from './amount-field.tsx';
import { ItemFieldset, readItemFields } from './item-fields.tsx';

export interface SavedItem {
  id: string;
  name: string;
  unit: string;
  /** This is false when the user chose an item that the store had already. */
  isNew: boolean;
  /** The quantity that the user gave. */
  amount: number;
  locationId?: string | null;
}

interface NewItemFormProps {
  initial: FormValues;
  photoId?: string;
  /** These details come from a scanned label, and describe the first stock. */
  details?: StockDetails;
  /** This item is offered before the form is shown. */
  recognised?: Known | null;
  /** This is set when the scanned piece goes into a batch. The batch then books its quantity. */
  batchDirection?: Direction;
  onAmount?: (typed: string) => void;
  onSaved: (saved: SavedItem) => unknown;
  /** These buttons appear beside Save. */
  children?: ReactNode;
}

/** Makes an item, unless its part number is known and the user would rather add to that item. */
export function NewItemForm(props: NewItemFormProps): ReactNode {
  const { initial, photoId, details, recognised, batchDirection, onAmount, onSaved, children } = props;
  const { change, query } = useWorkspace();
  const start = { ...initial, quantity: initial.quantity ?? '1' };
  const { field, changed } = useEdits(start);
  const entered: FormValues = { ...start, ...changed };
  const barcode = entered.barcodes?.trim();
  const [foundOnSave, setFoundOnSave] = useState<Known>();
  const [declinedIds, setDeclinedIds] = useState<string[]>([]);
  const isOnOffer = (known?: Known | null): known is Known => Boolean(known && !declinedIds.includes(known.item.id));

  async function barcodeOwner(): Promise<ShownItem | undefined> {
    return barcode ? (await query((view) => view.withKey(keyFor.code(barcode))))[0] : undefined;
  }

  async function save(values: FormValues): Promise<void> {
    const owner = await barcodeOwner();
    if (owner) throw new FieldError('barcodes', `This barcode belongs to ${owner.name}.`);
    const known = await query((view) => findKnown(view, values));
    if (isOnOffer(known)) return setFoundOnSave(known);

    const fields = await query(({ catalog }) => readItemFields(values, catalog));
    const amount = readAmount('quantity', values.quantity?.trim() || '0', true);
    const [id, name] = [uuid(), values.name ?? ''];
    const quantity = batchDirection === 'add' ? 0 : amount;
    const item = { ...fields, name, barcodes: barcode ? [barcode] : [], quantity, photoId };
    await change({ done: `Saved ${name}` }, { type: 'item.create', itemId: id, item, ...(quantity > 0 && details) });
    await onSaved({ id, name, unit: values.unit?.trim() ?? '', isNew: true, amount });
  }

  async function addTo(
    { id, name, unit, archived }: ShownItem,
    amount: number,
    { locationId, creations }: Destination,
  ): Promise<void> {
    const drafts: Draft[] = [...creations];
    if (archived) drafts.push({ type: 'item.archive', itemId: id, archived: false });
    if (barcode && !(await barcodeOwner())) drafts.push({ type: 'barcode.add', itemId: id, barcode });
    if (!batchDirection) drafts.push({ type: 'stock.adjust', itemId: id, delta: amount, locationId, ...details });
    const done = batchDirection ? `Saved ${name}` : `Added ${formatQuantity(amount)} to ${name}`;
    if (drafts.length > 0) await change({ done }, ...drafts);
    await onSaved({ id, name, unit, isNew: false, amount, locationId });
  }

  const offer = [foundOnSave, recognised].find(isOnOffer);
  if (offer) {
    return (
      <AddToKnown
        known={offer}
        entered={entered}
        action={batchDirection ? 'Put it in the batch' : 'Add to its stock'}
        isAdding={batchDirection !== 'take'}
        onAmount={(typed) => {
          field('quantity').onChange(typed);
          onAmount?.(typed);
        }}
        onAdd={(amount, destination) => addTo(offer.item, amount, destination)}
      >
        <Button onClick={() => setDeclinedIds([...declinedIds, offer.item.id])}>It is another item</Button>
        {children}
      </AddToKnown>
    );
  }
  return (
    <Form onSubmit={save} toastFailure isLong>
      <ItemFieldset field={field}>
        <TextField {...field('barcodes')} label="Barcode" verbatim />
        <TextField {...field('quantity')} label="Quantity" inputMode="decimal" />
      </ItemFieldset>
      <div className="actions">
        <SubmitButton>Save item</SubmitButton>
        {children}
      </div>
    </Form>
  );
}

/** Returns the form values that a scanned code gives. */
export function valuesFromCode(code: string): FormValues {
  const { partNumber, quantity } = parseLabel(code);
  return {
    barcodes: lastingCode(code),
    partNumber,
    quantity: quantity === undefined ? undefined : writeNumber(quantity),
  };
}
