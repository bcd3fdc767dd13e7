import { ShoppingCart } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsComplete, useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { count } from '../ui/format.ts';
import { toast } from '../ui/toasts.tsx';
import { shoppingList } from './shopping-list.ts';

/** Safari asks before a download, and reads the file only after the answer. */
const FILE_KEPT_MS = 600_000;

/** Exports every low item, whatever the screen shows of them. The file is made on the device, so it works offline. */
export function ShoppingListButton(): ReactNode {
  const { query } = useWorkspace();
  const isComplete = useIsComplete();

  async function download(): Promise<void> {
    const items = await query((view) => view.onShelf('low'));
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([shoppingList(items)], { type: 'text/csv;charset=utf-8' }));
    // Swedish dates have the form 2026-12-31, and this one is in the device's time zone.
    link.download = `shopping-list-${new Date().toLocaleDateString('sv')}.csv`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), FILE_KEPT_MS);
    toast(`The shopping list has ${count(items.length, 'item')}.`);
  }

  // Before the first download of the catalogue has ended, the list would lack items.
  return (
    <div className="actions">
      <Button icon={ShoppingCart} onClick={download} disabled={!isComplete}>
        Export shopping list
      </Button>
    </div>
  );
}
