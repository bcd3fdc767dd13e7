import { Messages } from '../import-export/import/problems.ts';
import { checkMapping } from '../import-export/import/reading/columns.ts';
import { readEntries } from '../import-export/import/reading/entries.ts';
import { readTable } from '../import-export/import/reading/read-table.ts';

export const linesOf = (messages) => messages.map(({ row, message }) => `${row}: ${message}`);

/** What the import reads in a file, with no database, which makes a table of many cases quick. */
export async function readFile(file, options = {}) {
  const [errors, warnings] = [new Messages(), new Messages()];
  const table = await readTable(Buffer.from(file), options, warnings);
  const problem = checkMapping(table.mapping, table.header) ?? table.question?.text;
  const entries = problem ? [] : readEntries(table, { errors, warnings }, () => {});
  return { ...table, problem, entries, errors: linesOf(errors.list()), warnings: linesOf(warnings.list()) };
}
