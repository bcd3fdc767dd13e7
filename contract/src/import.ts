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
  'otherPartNumbers',
  'baseline',
]);
export type ImportField = z.infer<typeof importField>;

export const conflictChoice = z.enum(['file', 'stored']);
export type ConflictChoice = z.infer<typeof conflictChoice>;

export interface ImportOptions {
  dryRun?: boolean;
  /** Without it, the quantities that were edited in an export are counted, and no others. */
  overwriteQuantities?: boolean;
  /** The keys of the conflicts that are settled one way or the other, and the choice for all the rest. */
  useFile?: string[];
  keepStored?: string[];
  conflicts?: ConflictChoice;
  /** The import is refused unless it does just what this preview showed. */
  previewId?: string;
  /** For the list of past imports. */
  fileName?: string;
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

const previewValue = z.union([z.string(), z.number()]).nullable();

/** A `stock` edit is the amount in one `place`, whose path is empty for stock with no place. */
const previewEdit = z.object({
  field: importField,
  place: z.string().optional(),
  before: previewValue,
  after: previewValue,
});
export type PreviewEdit = z.infer<typeof previewEdit>;

const previewItem = z.object({
  row: z.number(),
  /** Null for a new item. */
  itemId: z.string().nullable(),
  action: z.enum(['create', 'update']),
  name: z.string(),
  /** The total after the import. */
  quantity: z.number(),
  location: z.string().nullable(),
  /** What an update changes. */
  changed: z.array(importField),
  edits: z.array(previewEdit),
});
export type PreviewItem = z.infer<typeof previewItem>;

/** A value that differs between the file and the server, where a person has to say which is right. */
const importConflict = z.object({
  key: z.string(),
  row: z.number(),
  name: z.string(),
  field: importField,
  stored: z.string(),
  file: z.string(),
  reason: z.string(),
  /** Null while it is open. */
  choice: conflictChoice.nullable(),
});
export type ImportConflict = z.infer<typeof importConflict>;

export const previewList = z.enum(['changes', 'conflicts']);
export type PreviewList = z.infer<typeof previewList>;
export const previewPage = z.object({ entries: z.union([z.array(previewItem), z.array(importConflict)]) });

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
      /** It is no field, but is not left out either: it tells variants apart in the items' names or descriptions. */
      isVariant: z.boolean().optional(),
    }),
  ),
  /** The first page of the changes, and that of the conflicts. */
  preview: z.array(previewItem),
  conflicts: z.array(importConflict),
  conflictCount: z.number(),
  /** While there are any, the file is not imported. */
  openConflicts: z.number(),
  previewId: z.string(),
  pages: z.record(previewList, z.number()),
});
export type ImportReport = z.infer<typeof importReport>;

export const importProgress = z.object({
  stage: z.enum(['waiting', 'reading', 'checking', 'saving']),
  /** Both are 0 while the amount of work is not known. */
  done: z.number(),
  total: z.number(),
});
export type ImportProgress = z.infer<typeof importProgress>;

export const pastImport = z.object({
  id: z.string(),
  at: z.string(),
  user: z.string(),
  fileName: z.string(),
  created: z.number(),
  updated: z.number(),
  undoneAt: z.string().nullable(),
  undoneBy: z.string().nullable(),
});
export type PastImport = z.infer<typeof pastImport>;

export const undoReport = z.object({
  /** The new items that are gone again, and the items in which something was set back. */
  removed: z.number(),
  restored: z.number(),
  /** The first of what was left as it is, and how much of that there is in all. */
  kept: z.array(z.object({ itemId: z.string(), name: z.string(), reason: z.string() })),
  keptCount: z.number(),
});
export type UndoReport = z.infer<typeof undoReport>;
