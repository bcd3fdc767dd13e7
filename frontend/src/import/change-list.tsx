import type { ImportReport, PreviewEdit, PreviewItem } from '@ainventory/contract';
import { Fragment, type ReactNode } from 'react';
import { formatQuantity } from '../ui/format.ts';
import { PagedList } from './paged-list.tsx';
import { FIELD_NAMES } from './wording.ts';

/** Every change that the import would make, with its old and its new value. */
export function ChangeList({ report }: { report: ImportReport }): ReactNode {
  return (
    <PagedList report={report} list="changes" firstPage={report.preview}>
      {(item) => <ChangedItem key={item.row} item={item} />}
    </PagedList>
  );
}

function ChangedItem({ item: { row, action, name, edits } }: { item: PreviewItem }): ReactNode {
  const isNew = action === 'create';
  const listed = isNew ? edits.filter(({ field }) => field !== 'name') : edits;
  return (
    <li>
      <div className="entry-title">
        <strong className="grow">{name}</strong>
        {isNew && <span className="tag good">New</span>}
        <span className="tag">Row {row}</span>
      </div>
      {listed.length > 0 && (
        <dl className="edits">
          {listed.map((edit) => (
            <Fragment key={`${edit.field} ${edit.place}`}>
              <dt className="muted">{labelOf(edit)}</dt>
              <dd>
                {!isNew && <>{shown(edit.before)} → </>}
                {shown(edit.after)}
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </li>
  );
}

function labelOf({ field, place }: PreviewEdit): string {
  if (field !== 'stock') return FIELD_NAMES[field];
  return place ? `Stock in ${place}` : 'Stock with no place';
}

function shown(value: PreviewEdit['before']): ReactNode {
  if (value === null) return <em className="muted">empty</em>;
  return typeof value === 'number' ? formatQuantity(value) : value;
}
