import type { ImportOptions, ImportProgress, ImportReport } from '@ainventory/contract';
import { type ReactNode, useEffect, useState } from 'react';
import { ApiError, messageOf, Unreachable } from '../api/client.ts';
import { Section } from '../shell/page.tsx';
import { Button } from '../ui/button.tsx';
import { Checkbox } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Notice, Problem } from '../ui/states.tsx';
import { ColumnMapping } from './column-mapping.tsx';
import { ConflictList } from './conflict-list.tsx';
import { Outcome } from './outcome.tsx';
import { ProgressBar } from './progress-bar.tsx';
import { sendFile } from './send-file.ts';

const NO_ANSWER =
  'No answer came, so the import may or may not be done. Check again: the same file makes no duplicates.';

interface FileReviewProps {
  file: Blob;
  fileName: string;
  onImported: (report: ImportReport) => void;
  onClose: () => void;
}

/** Previews the file anew whenever an option changes, and imports just what that preview shows. */
export function FileReview({ file, fileName, onImported, onClose }: FileReviewProps): ReactNode {
  const [options, setOptions] = useState<ImportOptions>({});
  const [answer, setAnswer] = useState<{ options: ImportOptions; report?: ImportReport; problem?: string }>();
  const [progress, setProgress] = useState<ImportProgress>();
  const [isImporting, setImporting] = useState(false);
  const [wasOutdated, setOutdated] = useState(false);

  useEffect(() => {
    const superseded = new AbortController();
    setProgress(undefined);
    sendFile(file, { ...options, dryRun: true }, setProgress, superseded.signal).then(
      (report) => setAnswer({ options, report }),
      (error) => superseded.signal.aborted || setAnswer((last) => ({ ...last, options, problem: messageOf(error) })),
    );
    return () => superseded.abort();
  }, [file, options]);

  function previewAgain(): void {
    setOutdated(true);
    setAnswer(undefined);
    // A choice for all conflicts was made without those that have come up since.
    setOptions({ ...options, conflicts: undefined });
  }

  async function start(): Promise<void> {
    setProgress(undefined);
    setImporting(true);
    setOutdated(false);
    try {
      const report = await sendFile(file, { ...options, fileName, previewId: answer?.report?.previewId }, setProgress);
      if (report.errorCount === 0) onImported(report);
      else if (report.openConflicts > 0) previewAgain();
      else setAnswer({ options, report });
    } catch (error) {
      if (error instanceof ApiError && error.code === 'preview-outdated') previewAgain();
      else setAnswer({ ...answer, options, problem: error instanceof Unreachable ? NO_ANSWER : messageOf(error) });
    } finally {
      setImporting(false);
    }
  }

  const change = (changed: ImportOptions): void => setOptions({ ...options, ...changed });
  const isBusy = isImporting || answer?.options !== options;
  const { report, problem } = answer ?? {};
  const due = report && !problem && report.openConflicts === 0 ? report.created + report.updated : 0;
  return (
    <div className="columns">
      <Section title={isImporting ? 'Importing' : 'Preview'}>
        {wasOutdated && (
          <Notice>
            Someone changed some of these items after the preview, so nothing was imported.
            {report && ' This is the new preview.'}
          </Notice>
        )}
        {!isImporting && !problem && report && report.errorCount === 0 && report.conflictCount > 0 && (
          <ConflictList report={report} options={options} onChange={change} />
        )}
        {isBusy && <ProgressBar progress={progress} />}
        {!isBusy && (problem ? <Problem>{problem}</Problem> : report && <Outcome report={report} />)}
        {!isImporting && report && (mayNeedOverwriting(report) || options.overwriteQuantities !== undefined) && (
          <Checkbox
            label="Overwrite quantities with those in the file"
            defaultChecked={options.overwriteQuantities}
            onChange={(overwriteQuantities) => change({ overwriteQuantities })}
          />
        )}
        {!isImporting && (
          <div className="actions">
            {!isBusy && due > 0 && (
              <Button tone="primary" onClick={start}>
                Import {count(due, 'item')}
              </Button>
            )}
            {!isBusy && problem && <Button onClick={() => change({})}>Check again</Button>}
            <Button onClick={onClose}>Choose another file</Button>
          </div>
        )}
      </Section>
      {report && !isImporting && <ColumnMapping report={report} options={options} onChange={change} />}
    </div>
  );
}

/** An error can also call for overwriting quantities, because a new unit needs new quantities. */
function mayNeedOverwriting({ quantitiesKept, errorCount, columns }: ImportReport): boolean {
  const fields = columns.map(({ field }) => field);
  const hasQuantities = fields.includes('quantity') || fields.includes('stock');
  return quantitiesKept > 0 || (errorCount > 0 && hasQuantities && !fields.includes('baseline'));
}
