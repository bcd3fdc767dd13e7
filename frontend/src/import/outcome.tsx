import type { ImportReport, RowMessage } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { count } from '../ui/format.ts';
import { Notice, Problem } from '../ui/states.tsx';
import { ChangeList } from './change-list.tsx';
import { Scrolling } from './scrolling.tsx';

/** What importing the file would do, or why it cannot be imported. */
export function Outcome({ report }: { report: ImportReport }): ReactNode {
  const { created, updated, unchanged, quantitiesKept, errorCount, warningCount, preview } = report;
  const warnings = warningCount > 0 && <RowMessages label="Warnings" messages={report.warnings} total={warningCount} />;
  const leftOut = report.columns.flatMap(({ title, example, field, isVariant }, column) =>
    field || isVariant || !(title || example) ? [] : title || `Column ${column + 1}`,
  );
  if (errorCount > 0) {
    return (
      <>
        <Problem>The file has {count(errorCount, 'error')}. Nothing is imported until it has none.</Problem>
        <RowMessages label="Errors" messages={report.errors} total={errorCount} />
        {warnings}
      </>
    );
  }
  return (
    <>
      <ul className="figures" aria-label="Counts">
        {Object.entries({ new: created, updated, unchanged }).map(([kind, amount]) => (
          <li key={kind} className="figure">
            <strong>{amount.toLocaleString()}</strong> <span className="muted">{kind}</span>
          </li>
        ))}
      </ul>
      {warnings}
      {leftOut.length > 0 && <Notice>Columns that are left out: {leftOut.join(', ')}</Notice>}
      {preview.length > 0 && <ChangeList key={report.previewId} report={report} />}
      {quantitiesKept > 0 && (
        <Notice>The file has another quantity for {count(quantitiesKept, 'item')}. The present stock is kept.</Notice>
      )}
    </>
  );
}

function RowMessages({
  label,
  messages,
  total,
}: {
  label: 'Errors' | 'Warnings';
  messages: RowMessage[];
  total: number;
}): ReactNode {
  return (
    <Scrolling label={label} more={total - messages.length}>
      {messages.map(({ row, message }) => (
        <li key={`${row} ${message}`}>
          <span className={`tag ${label === 'Errors' ? 'bad' : 'warn'}`}>Row {row}</span> {message}
        </li>
      ))}
    </Scrolling>
  );
}
