import { type Label, type StockDetails, stockDetails } from '@ainventory/contract';
import { type ReactNode, useState } from 'react';
import { TextField } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import type { Edits } from '../ui/use-edits.ts';

interface DetailFieldsProps {
  /** With it, the change is about one item, and the form also asks for what identifies that. */
  label?: Label;
  /** The note and recipient, where they are kept outside the form. */
  typed?: FormValues;
  onType?: (name: string, text: string) => void;
}

/** What a change of stock can carry. */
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
