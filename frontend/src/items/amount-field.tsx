import { quantity, sum } from '@ainventory/contract';
import { Minus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/fields.tsx';
import { FieldError, readNumber, writeNumber } from '../ui/typed-number.ts';

interface AmountFieldProps {
  name: string;
  label: string;
  /** The label can be hidden where the line above names the item. */
  hidesLabel?: boolean;
  value: string;
  onChange: (value: string) => void;
}

/** A number with large buttons, for gloved hands. */
export function AmountField({ hidesLabel, ...props }: AmountFieldProps): ReactNode {
  const [unreadable, setUnreadable] = useState<{ value: string; problem: string }>();

  /** Text that is not an amount stays as it was typed, and the field shows why. */
  const step = (by: number) => (): void => {
    const { name, value, onChange } = props;
    try {
      onChange(writeNumber(Math.max(0, sum(readAmount(name, value.trim() || '0', true), by))));
    } catch (error) {
      setUnreadable({ value, problem: messageOf(error) });
    }
  };
  return (
    <TextField
      {...props}
      problem={unreadable?.value === props.value ? unreadable.problem : undefined}
      className={hidesLabel ? 'field stepper unlabelled' : 'field stepper'}
      inputMode="decimal"
      onFocus={({ target }) => target.select()}
      before={<Button icon={Minus} label="One less" onClick={step(-1)} />}
      after={<Button icon={Plus} label="One more" onClick={step(1)} />}
    />
  );
}

export function readAmount(field: string, typed: string, mayBeZero = false): number {
  const { data, error } = quantity.safeParse(readNumber(field, typed));
  if (error) throw new FieldError(field, error.issues[0]?.message ?? '');
  if (data === 0 && !mayBeZero) throw new FieldError(field, 'Enter more than 0.');
  return data;
}

/** Returns the error for an amount that was given in another unit than the item's. */
export function wrongUnit(field: string, given: string, { unit }: { unit: string }): FieldError {
  const [right, wrong] = [unit || 'pieces', given || 'pieces'];
  return new FieldError(field, `It is counted in ${right}, not in ${wrong}. Give the amount in ${right}.`);
}
