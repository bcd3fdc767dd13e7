import Papa from 'papaparse';

/** A CSV export as a spreadsheet holds it: a list of rows by their titles, which a test edits and saves again. */
export function openSheet(csv) {
  const rows = Papa.parse<Record<string, string>>(String(csv), { header: true, skipEmptyLines: true }).data;
  const sheet = {
    rows,
    row: (id) => rows.find(({ ID }) => ID === id),
    edit(id, cells) {
      Object.assign(sheet.row(id), cells);
      return sheet;
    },
    deleteColumns(...titles) {
      for (const row of rows) for (const title of titles) delete row[title];
      return sheet;
    },
    save: (options?) => Papa.unparse(rows, options),
  };
  return sheet;
}
