import * as z from 'zod';

export const MAX_IMPORT_BYTES = 50 * 1024 ** 2;

/** What a column can hold, in the order of an export. */
export const importField = z.enum([
  'name',
  'partNumber',
  'barcodes',
  'quantity',
  'unit',
  'minimum',
  'category',
  'location',
  'description',
  'stock',
  'archived',
  'id',
  'baseline',
]);
export type ImportField = z.infer<typeof importField>;

export interface ImportOptions {
  dryRun?: boolean;
  overwriteQuantities?: boolean;
  /** A field for each column from the left, or null to leave it out. Without it, the titles decide. */
  columns?: (ImportField | null)[];
  headerRow?: number;
  sheet?: string;
  decimal?: 'point' | 'comma';
  encoding?: string;
  /** What rows are that have one name and differ in other details. Without it, a doubtful one is an error. */
  sameName?: 'one' | 'separate';
}

/** Rows are numbered as a spreadsheet shows them. */
const rowMessage = z.object({ row: z.number(), message: z.string() });
export type RowMessage = z.infer<typeof rowMessage>;

const previewItem = z.object({
  row: z.number(),
  action: z.enum(['create', 'update']),
  name: z.string(),
  /** The total after the import. */
  quantity: z.number(),
  location: z.string().nullable(),
  /** What an update changes. */
  changed: z.array(importField),
});
export type PreviewItem = z.infer<typeof previewItem>;

export const importReport = z.object({
  /** Items, not rows. With an error all counts are 0, since nothing is imported. */
  created: z.number(),
  updated: z.number(),
  unchanged: z.number(),
  /** Items whose stock differs from the file and was left as it is. */
  quantitiesKept: z.number(),
  /** The first of them, and how many there are in all. */
  errors: z.array(rowMessage),
  errorCount: z.number(),
  warnings: z.array(rowMessage),
  warningCount: z.number(),
  /** The program whose export it is. */
  source: z.string().nullable(),
  /** Both are empty for a text file. */
  sheets: z.array(z.string()),
  sheet: z.string(),
  headerRow: z.number(),
  columns: z.array(
    z.object({
      title: z.string(),
      example: z.string(),
      field: importField.nullable(),
      /** Its title and cells leave open what it holds, so the import waits for the `columns` option. */
      isInDoubt: z.boolean().optional(),
    }),
  ),
  preview: z.array(previewItem),
});
export type ImportReport = z.infer<typeof importReport>;

export const importProgress = z.object({
  stage: z.enum(['waiting', 'reading', 'checking', 'saving']),
  /** Both are 0 while the amount of work is not known. */
  done: z.number(),
  total: z.number(),
});
export type ImportProgress = z.infer<typeof importProgress>;
