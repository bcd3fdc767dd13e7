import { type Label, type StockDetails, stockDetails } from '@ainventory/contract';
import { type ReactNode, useState } from 'react';
import { TextField } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import type { Edits } from '../ui/use-edits.ts';

interface DetailFieldsProps {
  /** A label means that the change is about one item, so the form also asks for serial, lot and expiry. */
  label?: Label;
  /** The note and recipient, where they are kept outside the form. */
  typed?: FormValues;
  onType?: (name: string, text: string) => void;
}

/** Shows the optional fields of a change of stock. */
export function DetailFields({ label, typed, onType }: DetailFieldsProps): ReactNode {
  const [startsOpen] = useState(
    Boolean(label?.lot || label?.serial || label?.expiry || typed?.note || typed?.recipient),
  );
  const field = (name: string): Partial<ReturnType<Edits['field']>> & { name: string } => ({
    name,
    value: typed && (typed[name] ?? ''),
    onChange: (text) => onType?.(name, text),
  });
  return (
    <details open={startsOpen}>
      <summary>{label ? 'Note, recipient, serial' : 'Note, recipient'}</summary>
      <div className="stack">
        <TextField {...field('note')} label="Note" />
        <TextField {...field('recipient')} label="Recipient" />
        {label && (
          <>
            <TextField name="serial" label="Serial" defaultValue={label.serial} verbatim />
            <div className="pair">
              <TextField name="lot" label="Lot" defaultValue={label.lot} verbatim />
              <TextField name="expiry" label="Expiry" type="date" defaultValue={label.expiry} />
            </div>
          </>
        )}
      </div>
    </details>
  );
}

export function readDetails(values: FormValues): StockDetails {
  return stockDetails.parse(Object.fromEntries(Object.entries(values).filter(([, text]) => text?.trim())));
}
