import { parseLabel } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { Page, Section } from '../shell/page.tsx';
import { useSyncStatus, useWorkspace } from '../store/workspace.ts';
import { Notice } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { ItemPicker } from './item-picker.tsx';
import { NewItemForm, valuesFromCode } from './new-item-form.tsx';

/** `?code=` is a scan that found nothing. What it says fills in the form. */
export function NewItemPage(): ReactNode {
  const [parameters] = useSearchParams();
  const [, navigate] = useLocation();
  const code = parameters.get('code') ?? '';
  const { lot, serial, expiry } = parseLabel(code);
  const initial = valuesFromCode(code);
  const isOffline = useSyncStatus().state === 'offline';
  const { change } = useWorkspace();

  async function addTo(itemId: string, barcode: string): Promise<void> {
    await change({ done: `Added the code ${barcode}` }, { type: 'barcode.add', itemId, barcode });
    navigate(`/items/${itemId}`, { replace: true });
  }

  return (
    <Page title="New item" back={code ? '/scan' : '/items'}>
      {code && (
        <Notice>
          {isOffline
            ? "No item on this device has this code. Serials, and others' newest items, are only found with a connection."
            : 'No item has this code yet. Save one, and the next scan finds it.'}
        </Notice>
      )}
      <div className="card">
        <NewItemForm
          key={code}
          initial={initial}
          details={{ lot, serial, expiry }}
          onSaved={(itemId) => navigate(`/items/${itemId}`, { replace: true })}
        />
      </div>
      {initial.barcode && (
        <Section title="Is it an item that you have?">
          <ItemPicker label="Add the code to" onPick={({ id }) => addTo(id, initial.barcode ?? '').catch(toastError)} />
        </Section>
      )}
    </Page>
  );
}
