import { nameKey } from '@ainventory/contract';
import { type ReactNode, useState } from 'react';
import { keyFor } from '../store/item-keys.ts';
import type { ShownItem, View } from '../store/view.ts';
import { useView } from '../store/workspace.ts';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { formatQuantity } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';
import { FieldError } from '../ui/typed-number.ts';
import { AmountField, readAmount } from './amount-field.tsx';
import { placesOf } from './item-list.tsx';
import { PlaceField, readPlace } from './place-field.tsx';

/** An item that the store has already, and the words for how it was recognised. */
export interface Known {
  item: ShownItem;
  by: string;
}

export async function findKnown(view: View, { barcodes, partNumber = '' }: FormValues): Promise<Known | null> {
  const [byCode] = barcodes ? await view.withKey(keyFor.code(barcodes)) : [];
  if (byCode) return { item: byCode, by: `Barcode ${barcodes}` };
  const typed = partNumber.trim();
  const all = typed ? await view.withKey(keyFor.part(typed)) : [];
  const inUse = all.filter(({ archived }) => !archived);
  const item = inUse.find((other) => other.partNumber === typed) ?? inUse[0] ?? all[0];
  return item ? { item, by: `Part number ${typed}` } : null;
}

interface AddToKnownProps {
  known: Known;
  /** What the new-item form holds. Its quantity, unit and place still count here. */
  entered: FormValues;
  action: string;
  isAdding: boolean;
  onAmount: (typed: string) => void;
  onAdd: (amount: number, locationId: string | null | undefined) => Promise<void>;
  children: ReactNode;
}

/** Takes the place of the new-item form when the item turns out to exist. */
export function AddToKnown(props: AddToKnownProps): ReactNode {
  const { known, entered, action, isAdding, onAmount, onAdd, children } = props;
  const { item, by } = known;
  const { quantity = '', unit = '', location = '' } = entered;
  const enteredPlace = useView(({ catalog }) => catalog.locationId(location), [location]) ?? undefined;
  const [place, setPlace] = useState<string>();
  const [isUnitInDoubt, setUnitInDoubt] = useState(
    Boolean(nameKey(unit) && item.unit) && nameKey(unit) !== nameKey(item.unit),
  );

  async function add(values: FormValues): Promise<void> {
    if (isUnitInDoubt) {
      setUnitInDoubt(false);
      throw new FieldError(
        'quantity',
        `It is counted in ${item.unit}, not in ${unit}. Give the amount in ${item.unit}.`,
      );
    }
    await onAdd(readAmount('quantity', quantity), readPlace(values.locationId));
  }

  const where = placesOf(item);
  return (
    <Form onSubmit={add} toastFailure>
      <Notice>
        {by} is known: {item.name}, with {`${formatQuantity(item.quantity)} ${item.unit}`.trim()} in stock
        {where && ` (${where})`}.{item.archived && ' It is archived, and adding to it brings it back.'}
      </Notice>
      <PlaceField
        name="locationId"
        label="Place"
        item={item}
        isAdding={isAdding}
        chosen={place ?? enteredPlace}
        onChoose={setPlace}
      />
      <AmountField name="quantity" label="Amount" value={quantity} onChange={onAmount} />
      <div className="actions">
        <SubmitButton>{action}</SubmitButton>
        {children}
      </div>
    </Form>
  );
}
