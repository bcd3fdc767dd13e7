import { lastingCode, parseLabel, type StockDetails } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { v4 as uuid } from 'uuid';
import { keyFor } from '../store/item-keys.ts';
import { useWorkspace } from '../store/workspace.ts';
import { TextField } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { FieldError, readNumber } from '../ui/typed-number.ts';
import { useEdits } from '../ui/use-edits.ts';
import { ItemFieldset, readItemFields } from './item-fields.tsx';

interface NewItemFormProps {
  initial: FormValues;
  photoId?: string;
  /** What a scanned label said of the first stock. */
  details?: StockDetails;
  onSaved: (itemId: string) => unknown;
  /** More buttons, beside Save. */
  children?: ReactNode;
}

export function NewItemForm({ initial, photoId, details, onSaved, children }: NewItemFormProps): ReactNode {
  const { change, query } = useWorkspace();
  const { field } = useEdits(initial);

  async function save(values: FormValues): Promise<void> {
    const barcode = values.barcodes?.trim();
    const [owner] = barcode ? await query((view) => view.withKey(keyFor.code(barcode))) : [];
    if (owner) throw new FieldError('barcodes', `This barcode belongs to ${owner.name}.`);

    const fields = await query(({ catalog }) => readItemFields(values, catalog));
    const quantity = readNumber('quantity', values.quantity);
    const item = { ...fields, name: values.name ?? '', barcodes: barcode ? [barcode] : [], quantity, photoId };
    const itemId = uuid();
    await change({ done: `Saved ${item.name}` }, { type: 'item.create', itemId, item, ...details });
    await onSaved(itemId);
  }

  return (
    <Form onSubmit={save} toastFailure isLong>
      <ItemFieldset field={field}>
        <TextField name="barcodes" label="Barcode" defaultValue={initial.barcode} verbatim />
        <TextField name="quantity" label="Quantity" inputMode="decimal" defaultValue={initial.quantity ?? '1'} />
      </ItemFieldset>
      <div className="actions">
        <SubmitButton>Save item</SubmitButton>
        {children}
      </div>
    </Form>
  );
}

/** What a scanned code fills in. */
export function valuesFromCode(code: string): FormValues {
  const { partNumber, quantity } = parseLabel(code);
  return { barcode: lastingCode(code), partNumber, quantity: quantity?.toString() };
}
