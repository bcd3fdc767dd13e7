import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Section } from '../shell/page.tsx';
import type { ShownItem } from '../store/view.ts';
import { useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { ItemPicker } from './item-picker.tsx';

export function MergeSection({ item }: { item: ShownItem }): ReactNode {
  const { change } = useWorkspace();
  const [, navigate] = useLocation();
  const [survivor, setSurvivor] = useState<ShownItem>();

  async function merge(intoId: string): Promise<void> {
    await change(
      { done: `Merged ${item.name} into ${survivor?.name}` },
      { type: 'item.merge', itemId: item.id, intoId },
    );
    navigate(`/items/${intoId}`, { replace: true });
  }

  return (
    <Section title="Merge a duplicate">
      {survivor ? (
        <>
          <Notice>
            {survivor.name} gets the stock, barcodes and history of {item.name}. This cannot be undone.
          </Notice>
          <div className="actions">
            <Button tone="danger" onClick={() => merge(survivor.id)}>
              Merge
            </Button>
            <Button onClick={() => setSurvivor(undefined)}>Cancel</Button>
          </div>
        </>
      ) : (
        <ItemPicker label="The item to keep" exceptId={item.id} onPick={setSurvivor} />
      )}
    </Section>
  );
}
