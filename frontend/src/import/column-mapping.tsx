import type { ImportField, ImportOptions, ImportReport } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { Section } from '../shell/page.tsx';
import { Button } from '../ui/button.tsx';
import { SelectField } from '../ui/fields.tsx';
import { FIELD_NAMES } from './wording.ts';

const HEADER_ROWS = 30;
const FIELDS = Object.entries({ '': 'Leave out', ...FIELD_NAMES });
const DECIMAL_MARKS = Object.entries({ '': 'Automatic', point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' });
const SAME_NAME = Object.entries({ '': 'Automatic', one: 'One item', separate: 'Separate items' });
const ENCODINGS = Object.entries({
  '': 'Automatic',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  macintosh: 'Mac Roman',
  shift_jis: 'Japanese',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  'euc-kr': 'Korean',
});

interface ColumnMappingProps {
  report: ImportReport;
  options: ImportOptions;
  onChange: (changed: ImportOptions) => void;
}

/** What each column holds, and how the file is read. */
export function ColumnMapping({ report, options, onChange }: ColumnMappingProps): ReactNode {
  const { source, sheets, sheet, headerRow, columns } = report;
  const mapping = options.columns ?? columns.map(({ field }) => field);
  const rows = Array.from({ length: Math.max(HEADER_ROWS, headerRow) }, (_, index) => String(index + 1));
  return (
    <Section title="Columns" action={source && <span className="tag good">From {source}</span>}>
      {/* The fields hold their own values, and must start anew with another header. */}
      <ul className="mapping" key={JSON.stringify([sheet, headerRow, columns.map(({ title }) => title)])}>
        {[...columns.entries()].map(([column, { title, example, isInDoubt }]) => (
          <li key={column}>
            <SelectField
              name={`column${column}`}
              label={title || `Column ${column + 1}`}
              options={FIELDS}
              defaultValue={mapping[column] ?? ''}
              onChange={(field) => onChange({ columns: mapping.with(column, (field as ImportField) || null) })}
            />
            <p className="muted">
              {isInDoubt && <strong>Check this: </strong>}
              {example || 'Empty'}
            </p>
          </li>
        ))}
      </ul>
      {columns.some(({ isInDoubt }) => isInDoubt) && (
        <Button onClick={() => onChange({ columns: mapping })}>Confirm the columns</Button>
      )}
      <h3 className="mapping-title">How the file is read</h3>
      <div className="mapping">
        {sheets.length > 1 && (
          <SelectField
            name="sheet"
            label="Sheet"
            options={sheets.map((name) => [name, name])}
            defaultValue={sheet}
            onChange={(name) => onChange({ sheet: name, headerRow: undefined, columns: undefined })}
          />
        )}
        <SelectField
          key={`${sheet} ${headerRow}`}
          name="headerRow"
          label="Header row"
          options={rows.map((row) => [row, row])}
          defaultValue={String(headerRow)}
          onChange={(row) => onChange({ headerRow: Number(row), columns: undefined })}
        />
        <SelectField
          name="decimal"
          label="Decimal mark"
          options={DECIMAL_MARKS}
          defaultValue={options.decimal}
          onChange={(mark) => onChange({ decimal: (mark as ImportOptions['decimal']) || undefined })}
        />
        <SelectField
          name="sameName"
          label="Rows with the same name"
          options={SAME_NAME}
          defaultValue={options.sameName}
          onChange={(choice) => onChange({ sameName: (choice as ImportOptions['sameName']) || undefined })}
        />
        {sheets.length === 0 && (
          <SelectField
            name="encoding"
            label="Encoding"
            options={ENCODINGS}
            defaultValue={options.encoding}
            onChange={(encoding) => onChange({ encoding: encoding || undefined })}
          />
        )}
      </div>
    </Section>
  );
}
