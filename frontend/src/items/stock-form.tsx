import { type Draft, type Label, Rejection } from '@ainventory/contract';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { isProvisional } from '../store/local-catalog.ts';
import type { ShownItem } from '../store/view.ts';
import { useView, useWorkspace } from '../store/workspace.ts';
import { Segments, SelectField } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { formatQuantity } from '../ui/format.ts';
import { FieldError } from '../ui/typed-number.ts';
import { AmountField, readAmount } from './amount-field.tsx';
import { DetailFields, readDetails } from './detail-fields.tsx';
import { PlaceField, readPlace } from './place-field.tsx';

const MODES = { add: 'Add', take: 'Take', count: 'Count', move: 'Move' } as const;
const DONE = { add: 'Added', take: 'Took', count: 'Counted', move: 'Moved' } as const;
type Mode = keyof typeof MODES;

export function StockForm({ item, label = {} }: { item: ShownItem; label?: Label }): ReactNode {
  const { change } = useWorkspace();
  const startsWithCount = useSearchParams()[0].has('count');
  const [mode, setMode] = useState<Mode>(startsWithCount ? 'count' : 'add');
  const [amount, setAmount] = useState(startsWithCount ? '' : String(label.quantity ?? 1));
  /** The item when the counting began. What arrives meanwhile must not be erased unseen. */
  const [seen, setSeen] = useState(item);
  const [round, setRound] = useState(0);
  const [isAmountTyped, setAmountTyped] = useState(false);
  const [place, setPlace] = useState<string>();

  function chooseMode(next: Mode): void {
    setMode(next);
    setSeen(item);
    if (isAmountTyped) return;
    if (next === 'count' || mode === 'count' || amount === '') setAmount(next === 'count' ? '' : '1');
  }

  function typeAmount(typed: string): void {
    // After a save, the next count begins with its first key.
    if (round > 0 && amount === '') setSeen(item);
    setAmount(typed);
    setAmountTyped(typed !== '');
  }

  async function confirm(values: FormValues): Promise<void> {
    // The second half of a double tap.
    if (round > 0 && amount === '') return;
    const data = readAmount('amount', amount, mode === 'count');
    if (mode === 'count' && spreadOf(seen) !== spreadOf(item)) {
      setSeen(item);
      throw new FieldError('amount', 'The stock has changed while you counted. Check it, and confirm again.');
    }
    const done = `${DONE[mode]} ${formatQuantity(data)} · ${item.name}`;
    await change({ done }, draftOf(mode, item.id, data, item.revision, values)).catch((failure) => {
      throw failure instanceof Rejection ? new FieldError('amount', failure.message) : failure;
    });
    setAmount('');
    setAmountTyped(false);
    if (mode === 'move') setPlace(undefined);
    setRound(round + 1);
  }

  return (
    <Form onSubmit={confirm} toastFailure label="Change stock">
      <Segments label="Kind of change" options={MODES} value={mode} onChange={chooseMode} />
      <PlaceField
        name="locationId"
        label={mode === 'move' ? 'From' : 'Place'}
        item={item}
        isAdding={mode === 'add'}
        chosen={place}
        onChoose={setPlace}
      />
      {mode === 'move' && <Destination item={item} />}
      <AmountField
        name="amount"
        label={mode === 'count' ? 'Counted amount' : 'Amount'}
        value={amount}
        onChange={typeAmount}
      />
      <DetailFields key={round} label={round === 0 ? label : {}} />
      <SubmitButton>Confirm</SubmitButton>
    </Form>
  );
}

function spreadOf({ stock }: ShownItem): string {
  return JSON.stringify(stock.map(({ location, quantity }) => [location, quantity]));
}

function Destination({ item }: { item: ShownItem }): ReactNode {
  const all = useView(({ catalog }) => catalog.locations().filter(({ id }) => !isProvisional(id))) ?? [];
  const others = all.filter(({ id }) => item.stock.length > 1 || item.stock[0]?.locationId !== id);
  return (
    <SelectField
      name="toLocationId"
      label="To"
      options={[['', 'Choose a place'], ...others.map(({ id, path }): [string, string] => [id, path])]}
    />
  );
}

function draftOf(mode: Mode, itemId: string, amount: number, seenRevision: number, values: FormValues): Draft {
  const { toLocationId } = values;
  const common = { itemId, ...readDetails(values), locationId: readPlace(values.locationId) };
  if (mode === 'count') return { type: 'stock.count', ...common, quantity: amount, seenRevision };
  if (mode !== 'move') return { type: 'stock.adjust', ...common, delta: mode === 'add' ? amount : -amount };
  if (!toLocationId) throw new FieldError('toLocationId', 'Choose where the stock goes.');
  return { type: 'stock.move', ...common, quantity: amount, toLocationId };
}
