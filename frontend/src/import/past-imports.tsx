import type { PastImport, UndoReport } from '@ainventory/contract';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { api } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Section } from '../shell/page.tsx';
import { useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { count, formatTime } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';
import { Scrolling } from './scrolling.tsx';
import { TIMEOUT_MS } from './send-file.ts';

const nameOf = ({ fileName }: PastImport): string => fileName || 'A file from a script';

export function PastImports({ onUndone }: { onUndone: () => void }): ReactNode {
  const { engine } = useWorkspace();
  const { data, reload } = useResource<{ imports: PastImport[] }>('/api/imports');
  const [chosen, setChosen] = useState<PastImport>();
  const [report, setReport] = useState<UndoReport>();

  async function undo({ id }: PastImport): Promise<void> {
    try {
      setReport(await api<UndoReport>('POST', `/api/imports/${id}/undo`, { retry: false, timeoutMs: TIMEOUT_MS }));
      onUndone();
    } finally {
      // The list is also reloaded after a failure: someone else may have undone the import, or only the answer was
      // lost.
      engine.refresh();
      void reload();
    }
  }

  if (!data?.imports.length) return null;
  return (
    <Section title="Past imports">
      {report && <UndoOutcome report={report} />}
      <ul className="list" aria-label="Past imports">
        {data.imports.map((past) => (
          <li key={past.id} className="row">
            <span className="grow">
              <strong className="line">{nameOf(past)}</strong>
              <span className="line">
                {count(past.created, 'new item')}, {past.updated} updated
              </span>
              <span className="muted line">
                {past.user} · {formatTime(past.at)}
              </span>
              {past.undoneAt && <span className="line">Undone by {past.undoneBy}</span>}
            </span>
            {!past.undoneAt && (
              <Button icon={Undo2} label={`Undo the import: ${nameOf(past)}`} onClick={() => setChosen(past)}>
                Undo
              </Button>
            )}
          </li>
        ))}
      </ul>
      {chosen && (
        <FormDialog
          title="Undo this import?"
          action="Undo the import"
          destructive
          onSubmit={() => undo(chosen)}
          onClose={() => setChosen(undefined)}
        >
          <p>
            {nameOf(chosen)}: {count(chosen.created, 'new item')} will be removed, and {count(chosen.updated, 'item')}{' '}
            set back. What anyone has changed since stays.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

function UndoOutcome({ report: { removed, restored, kept, keptCount } }: { report: UndoReport }): ReactNode {
  return (
    <>
      <Notice>
        Undone: {count(removed, 'item')} removed, {restored} set back.
        {keptCount > 0 && ' The following was left as it is.'}
      </Notice>
      {keptCount > 0 && (
        <Scrolling label="Left as it is" more={keptCount - kept.length}>
          {kept.map(({ itemId, name, reason }) => (
            <li key={`${itemId} ${reason}`}>
              <Link href={`/items/${itemId}`}>{name}</Link>: {reason}
            </li>
          ))}
        </Scrolling>
      )}
    </>
  );
}
