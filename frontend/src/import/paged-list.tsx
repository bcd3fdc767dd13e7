import type { ImportReport, PreviewList } from '@ainventory/contract';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/button.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Loading, Problem } from '../ui/states.tsx';
import { Scrolling } from './scrolling.tsx';

const LABELS: Record<PreviewList, string> = { changes: 'Changes', conflicts: 'Conflicts' };

interface PagedListProps<Entry> {
  report: ImportReport;
  list: PreviewList;
  firstPage: Entry[];
  children: (entry: Entry) => ReactNode;
}

/** Shows one of a preview's lists. The report has its first page, and the server keeps the others. */
export function PagedList<Entry>({ report, list, firstPage, children }: PagedListProps<Entry>): ReactNode {
  const pages = report.pages[list];
  const [chosen, setChosen] = useState(1);
  const page = Math.min(chosen, pages);
  const { data, error } = useResource<{ entries: Entry[] }>(
    page > 1 ? `/api/import/previews/${report.previewId}/${list}?page=${page}` : null,
  );
  const entries = page > 1 ? data?.entries : firstPage;
  return (
    <>
      {error && <Problem>{error.message}</Problem>}
      {!error && !entries && <Loading />}
      {!error && entries && (
        <Scrolling key={page} label={LABELS[list]}>
          {entries.map(children)}
        </Scrolling>
      )}
      {pages > 1 && (
        <div className="pager">
          <Button icon={ChevronLeft} label={`Previous ${list}`} onClick={() => setChosen(Math.max(page - 1, 1))} />
          <div className="grow">
            <SelectField
              key={page}
              name={`${list}Page`}
              label={`Page of the ${list}`}
              options={Array.from({ length: pages }, (_, index) => [String(index + 1), `${index + 1} of ${pages}`])}
              defaultValue={String(page)}
              onChange={(number) => setChosen(Number(number))}
            />
          </div>
          <Button icon={ChevronRight} label={`Next ${list}`} onClick={() => setChosen(Math.min(page + 1, pages))} />
        </div>
      )}
    </>
  );
}
