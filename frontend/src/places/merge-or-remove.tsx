import { changePlaces, type Draft, type LocationOperation, pathOf, placeIdsOf, Rejection } from '@ainventory/contract';
import { Merge, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Section } from '../shell/page.tsx';
import type { ListedPlace } from '../store/local-catalog.ts';
import type { View } from '../store/view.ts';
import { useView, useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { SelectField } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Problem } from '../ui/states.tsx';
import { placeOptions } from './place-options.ts';

interface DialogProps {
  place: ListedPlace;
  onClose: () => void;
}

/** What an operation would do, or why it cannot be done. */
interface Outlook {
  sentences: string[];
  problem?: string;
}

export function MergeOrRemove({ place }: { place: ListedPlace }): ReactNode {
  const [open, setOpen] = useState<'merge' | 'remove'>();
  const close = (): void => setOpen(undefined);
  return (
    <Section title="Merge or remove">
      <p className="muted">No stock is lost either way.</p>
      <div className="actions">
        <Button icon={Merge} onClick={() => setOpen('merge')}>
          Merge into…
        </Button>
        <Button icon={Trash2} onClick={() => setOpen('remove')}>
          Remove…
        </Button>
      </div>
      {open === 'merge' && <MergeDialog place={place} onClose={close} />}
      {open === 'remove' && <RemoveDialog place={place} onClose={close} />}
    </Section>
  );
}

function MergeDialog({ place, onClose }: DialogProps): ReactNode {
  const { change } = useWorkspace();
  const [intoId, setIntoId] = useState('');
  const draft = { type: 'location.merge', locationId: place.id, intoId } as const;
  const options = useView(({ catalog }) => placeOptions(catalog, place.id), [place.id]) ?? [];
  const outlook = useView((view) => (intoId ? outlookOf(view, place, draft) : undefined), [place.path, intoId]);
  const target = options.find(([id]) => id === intoId)?.[1];
  return (
    <FormDialog
      title={`Merge ${place.name}`}
      action="Merge"
      destructive
      isReady={Boolean(target && outlook && !outlook.problem)}
      // The page of a merged place leads on to the survivor by itself.
      onSubmit={() => change({ done: `Merged ${place.name} into ${target}` }, draft)}
      onClose={onClose}
    >
      <SelectField
        name="intoId"
        label="The place to keep"
        options={[['', 'Choose a place'], ...options]}
        value={intoId}
        onChange={setIntoId}
      />
      <Consequences outlook={outlook} />
    </FormDialog>
  );
}

function RemoveDialog({ place, onClose }: DialogProps): ReactNode {
  const { change } = useWorkspace();
  const [, navigate] = useLocation();
  const draft = { type: 'location.remove', locationId: place.id } as const;
  const outlook = useView((view) => outlookOf(view, place, draft), [place.path]);

  async function remove(): Promise<void> {
    await change({ done: `Removed ${place.name}` }, draft);
    navigate(place.parentId ? `/places/${place.parentId}` : '/places', { replace: true });
  }

  return (
    <FormDialog
      title={`Remove ${place.name}?`}
      action="Remove"
      destructive
      isReady={Boolean(outlook && !outlook.problem)}
      onSubmit={remove}
      onClose={onClose}
    >
      <Consequences outlook={outlook} />
    </FormDialog>
  );
}

function Consequences({ outlook }: { outlook: Outlook | undefined }): ReactNode {
  if (outlook?.problem) return <Problem>{outlook.problem}</Problem>;
  return (
    <div className="stack tight" aria-live="polite">
      {outlook?.sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </div>
  );
}

async function outlookOf(view: View, { path, id }: ListedPlace, draft: Draft<LocationOperation>): Promise<Outlook> {
  try {
    const [own, ...inner] = changePlaces(draft, view.catalog);
    const to = pathOf(own?.gone?.intoId ?? null, view.catalog);
    const items = (await view.keptIn(id)).length;
    const archived = (await view.onShelf('archived')).filter((item) => placeIdsOf(item).includes(id)).length;
    const held = [items > 0 && count(items, 'item'), archived > 0 && count(archived, 'archived item')].filter(Boolean);
    const moved = inner.filter(({ gone }) => !gone).length;
    const namesakes = inner.filter(({ gone }) => gone).map((place) => place.name);
    const isMerge = draft.type === 'location.merge';
    const sentences = [
      isMerge && `${to} stays, and ${path} goes.`,
      held.length > 0 && `${held.join(' and ')} in it will ${to ? `be in ${to}` : 'have no place'}, with all stock.`,
      moved > 0 && `${count(moved, 'place')} inside it will ${to ? `be inside ${to}` : 'move to the top level'}.`,
      namesakes.length > 0 && `Both have ${namesakes.join(', ')}. Places with the same name become one too.`,
      held.length + inner.length === 0 && 'Nothing is kept in it.',
      isMerge ? `Its label will find ${to}.` : 'Its label will say that it was removed.',
      'This cannot be undone.',
    ];
    return { sentences: sentences.filter((sentence) => sentence !== false) };
  } catch (error) {
    if (error instanceof Rejection) return { sentences: [], problem: error.message };
    throw error;
  }
}
