import { useState } from 'react';
import type { FormValues } from './form.tsx';

export interface Edits {
  /** The props of a field. It shows the stored value, also a newer one, until the user changes it. */
  field(name: string): { name: string; value: string; onChange: (value: string) => void };
  /** Only these may be sent as an edit, so that someone else's change of another field stays. */
  changed: FormValues;
  clear(): void;
}

/** Keeps what the user has entered in a form apart from the values that the form began with. */
export function useEdits(stored: FormValues): Edits {
  const [entered, setEntered] = useState<FormValues>({});
  return {
    field: (name) => ({
      name,
      value: entered[name] ?? stored[name] ?? '',
      onChange: (value) => setEntered((earlier) => ({ ...earlier, [name]: value })),
    }),
    changed: Object.fromEntries(Object.entries(entered).filter(([name, value]) => value !== (stored[name] ?? ''))),
    clear: () => setEntered({}),
  };
}
