import type { ConflictChoice, ImportConflict, ImportOptions, ImportReport } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Segments } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Notice, Problem } from '../ui/states.tsx';
import { PagedList } from './paged-list.tsx';
import { FIELD_NAMES } from './wording.ts';

const CHOICES: Record<ConflictChoice, string> = { stored: 'Keep stored', file: 'Use the file' };

interface ConflictListProps {
  report: ImportReport;
  options: ImportOptions;
  onChange: (changed: ImportOptions) => void;
}

/** The values that both the file and someone else have changed. A choice shows at once, while the preview follows. */
export function ConflictList({ report, options, onChange }: ConflictListProps): ReactNode {
  const { conflictCount, openConflicts } = report;
  const { useFile = [], keepStored = [] } = options;
  const choiceOf = (key: string): ConflictChoice | undefined =>
    useFile.includes(key) ? 'file' : keepStored.includes(key) ? 'stored' : options.conflicts;

  function settle(key: string, choice: ConflictChoice): void {
    const updated = (keys: string[], ofChoice: ConflictChoice): string[] =>
      keys.filter((other) => other !== key).concat(choice === ofChoice ? key : []);
    onChange({ useFile: updated(useFile, 'file'), keepStored: updated(keepStored, 'stored') });
  }

  return (
    <>
      {openConflicts > 0 ? (
        <Problem>{count(openConflicts, 'conflict')} to settle. Say which value is right, and then import.</Problem>
      ) : (
        <Notice>All conflicts are settled.</Notice>
      )}
      <PagedList report={report} list="conflicts" firstPage={report.conflicts}>
        {(conflict) => (
          <Conflict
            key={conflict.key}
            conflict={conflict}
            choice={choiceOf(conflict.key)}
            onChoice={(choice) => settle(conflict.key, choice)}
          />
        )}
      </PagedList>
      {conflictCount > 1 && (openConflicts > 0 || options.conflicts) && (
        <div className="actions">
          <Button onClick={() => onChange({ conflicts: 'stored' })}>Keep stored for the rest</Button>
          <Button onClick={() => onChange({ conflicts: 'file' })}>Use the file for the rest</Button>
        </div>
      )}
    </>
  );
}

interface ConflictProps {
  conflict: ImportConflict;
  choice: ConflictChoice | undefined;
  onChoice: (choice: ConflictChoice) => void;
}

function Conflict({
  conflict: { row, name, field, stored, file, reason },
  choice,
  onChoice,
}: ConflictProps): ReactNode {
  const subject = `${name}: ${FIELD_NAMES[field]}`;
  const empty = <em className="muted">empty</em>;
  return (
    <li className="conflict">
      <div className="entry-title">
        <strong className="grow">{subject}</strong>
        <span className="tag warn">Row {row}</span>
      </div>
      <p>{reason}</p>
      <dl className="edits">
        <dt className="muted">Stored</dt>
        <dd>{stored || empty}</dd>
        <dt className="muted">In the file</dt>
        <dd>{file || empty}</dd>
      </dl>
      <Segments label={subject} options={CHOICES} value={choice} onChange={onChoice} />
    </li>
  );
}
