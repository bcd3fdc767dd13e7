import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { Page } from '../shell/page.tsx';
import { useWorkspace } from '../store/workspace.ts';
import { SelectField, TextField } from '../ui/fields.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { History } from './history.tsx';

const KINDS = {
  '': 'All',
  stock: 'All of stock',
  'stock.adjust': 'Added or taken',
  'stock.count': 'Counts',
  'stock.move': 'Moves',
  item: 'Items',
  barcode: 'Barcodes',
  location: 'Places',
};
const ADMIN_KINDS = {
  session: 'Sign-ins',
  user: 'Users',
  settings: 'Settings',
  category: 'Categories',
  database: 'Database',
};

export function AuditPage(): ReactNode {
  const { user } = useWorkspace();
  const [parameters, setParameters] = useSearchParams();
  const [typed, setTyped] = useState({ q: '', action: '', from: '', to: '', ...Object.fromEntries(parameters) });
  const { q, action, from, to } = typed;
  const sought = useSettled(q);

  /** The filter is also kept in the address, so that Back from an item returns to the same list. */
  const set =
    (name: keyof typeof typed) =>
    (value: string): void => {
      setTyped({ ...typed, [name]: value });
      setParameters({ ...typed, [name]: value }, { replace: true });
    };

  return (
    <Page title="Audit log" subtitle="Every change. Nothing here can be edited.">
      <div className="filters">
        <TextField
          name="q"
          label="Search"
          type="search"
          placeholder="Person, item, recipient, serial, note"
          value={q}
          onChange={set('q')}
          verbatim
        />
        <SelectField
          name="action"
          label="Kind"
          options={Object.entries({ ...KINDS, ...(user.role === 'admin' && ADMIN_KINDS) })}
          defaultValue={action}
          onChange={set('action')}
        />
        <TextField name="from" label="From" type="date" value={from} onChange={set('from')} />
        <TextField name="to" label="To" type="date" value={to} onChange={set('to')} />
      </div>
      <div className="card stack">
        <History filter={{ q: sought, action, from: startOfDay(from, 0), to: startOfDay(to, 1) }} />
      </div>
    </Page>
  );
}

/** The date is read in the device's time zone. An incomplete date gives an empty string. */
function startOfDay(date: string, daysLater: number): string {
  const start = new Date(`${date}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return start.getFullYear() >= 1000 && start.getFullYear() <= 9000 ? start.toISOString() : '';
}
