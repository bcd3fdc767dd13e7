import type { Bug } from '../mutation/planted/mutant.ts';

export const bugs: Bug[] = [
  {
    name: 'adjustment-not-audited',
    file: 'backend/src/sync/apply-operation.ts',
    find: '  recordEntry(db,',
    replacement: '  if (Object.keys(effect.changes).length > 0) recordEntry(db,',
    tag: '@scan-02',
  },
  {
    name: 'viewer-may-change-stock',
    file: 'backend/src/sync/routes.ts',
    find: "'/api/sync',\n    {\n      config: { access: 'member'",
    replacement: "'/api/sync',\n    {\n      config: { access: 'viewer'",
  },
  {
    name: 'later-count-refused',
    file: 'backend/src/inventory/stored-ledger.ts',
    find: ' AND rank IS NULL AND ',
    replacement: ' AND ',
    tag: '@scan-12',
  },
  {
    name: 'unknown-barcode-not-filled-in',
    file: 'frontend/src/scan/scanner.ts',
    find: 'new URLSearchParams({ code })',
    replacement: 'new URLSearchParams({ barcode: code })',
    tag: '@scan-03',
  },
  {
    name: 'repeats-do-not-add-up',
    file: 'frontend/src/scan/batch.ts',
    find: 'this.editLine(key, { amount: writeNumber(total)',
    replacement: 'this.editLine(key, { amount: writeNumber(amount)',
    tag: '@scan-04',
  },
  {
    name: 'overdraw-not-at-field',
    file: 'frontend/src/items/stock-form.tsx',
    find: "new FieldError('amount', failure.message)",
    replacement: "new FieldError('quantity', failure.message)",
    tag: '@scan-11',
  },
];
