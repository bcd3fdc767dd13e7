import { parseLabel } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { useScanner } from '../scan/scanner.ts';
import { Page, Section } from '../shell/page.tsx';
import type { ShownItem } from '../store/view.ts';
import { useWorkspace } from '../store/workspace.ts';
import { Notice } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { DIRECTIONS, type Direction } from './adjust-many.ts';
import { ItemPicker } from './item-picker.tsx';
import { NewItemForm, type SavedItem, valuesFromCode } from './new-item-form.tsx';

const BATCH_HINTS: Record<Direction, string> = {
  add: 'Its quantity goes into the batch, and is added when you confirm that.',
  take: 'Its quantity is the stock before the batch, which then takes what you scanned.',
};

/**
 * `?code=` is a scan that found nothing, and what it says fills in the form. With `unchecked`, the server could
 * not be asked. With `batch=add` or `take`, the scan was part of a batch, to which the page returns.
 */
export function NewItemPage(): ReactNode {
  const [parameters] = useSearchParams();
  const [, navigate] = useLocation();
  const code = parameters.get('code') ?? '';
  const direction = (Object.keys(DIRECTIONS) as Direction[]).find((name) => name === parameters.get('batch'));
  const { lot, serial, expiry, quantity: scanned = 1 } = parseLabel(code);
  const details = { lot, serial, expiry };
  const initial = valuesFromCode(code);
  const barcode = initial.barcodes;
  const { change } = useWorkspace();
  const { batch } = useScanner();

  function finish(saved: SavedItem): void {
    if (direction) {
      const amount = saved.isNew && direction === 'take' ? scanned : saved.amount;
      batch.resume(direction);
      if (amount > 0) batch.add(saved, amount, details, saved.locationId);
      batch.removeUnknown(code);
    }
    navigate(direction ? '/scan' : `/items/${saved.id}`, { replace: true });
  }

  async function addTo({ id, name, unit }: ShownItem, barcode: string): Promise<void> {
    await change({ done: `Added the code ${barcode}` }, { type: 'barcode.add', itemId: id, barcode });
    finish({ id, name, unit, isNew: false, amount: scanned });
  }

  return (
    <Page title="New item" back={code ? '/scan' : '/items'}>
      {code && (
        <Notice>
          {parameters.has('unchecked')
            ? "The server could not be asked, and no item on this device has this code. Serials, and others' newest items, are only found with a connection."
            : 'No item has this code yet. Save one, and the next scan finds it.'}
          {direction && ` ${BATCH_HINTS[direction]}`}
        </Notice>
      )}
      <div className="card">
        <NewItemForm key={code} initial={initial} details={details} batchDirection={direction} onSaved={finish} />
      </div>
      {barcode && (
        <Section title="Is it an item that you have?">
          <ItemPicker label="Add the code to" onPick={(item) => addTo(item, barcode).catch(toastError)} />
        </Section>
      )}
    </Page>
  );
}
