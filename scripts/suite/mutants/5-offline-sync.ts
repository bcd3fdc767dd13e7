import type { Bug } from '../mutation/planted/mutant.ts';

export const bugs: Bug[] = [
  {
    name: 'uuid-check-skipped',
    file: 'backend/src/sync/batch.ts',
    find: 'if (known) return undefined;',
    replacement: 'if (known) return applyOperation(context, operation, timing);',
    tag: '@sync-04',
  },
  {
    name: 'older-protocol-accepted',
    file: 'backend/src/sync/routes.ts',
    find: 'body.version !== PROTOCOL_VERSION',
    replacement: 'body.version > PROTOCOL_VERSION',
    tag: '@sync-13',
  },
  {
    name: 'rejected-change-dropped',
    file: 'frontend/src/store/outbox.ts',
    find: "result?.status === 'applied' || result?.status === 'duplicate'",
    replacement: 'result?.status',
    tag: '@sync-10',
  },
  {
    name: 'retry-keeps-rejected-uuid',
    file: 'frontend/src/store/outbox.ts',
    find: 'isJudged ? { ...operation, id: uuid() } : operation',
    replacement: 'operation',
    tag: '@sync-05',
  },
  {
    name: 'full-storage-ignored',
    file: 'frontend/src/store/outbox.ts',
    find: 'throw isQuotaError(error) ? new StorageFull() : error;',
    replacement: 'if (!isQuotaError(error)) throw error;',
    tag: '@sync-11',
  },
  {
    name: 'damaged-entry-hidden',
    file: 'frontend/src/store/outbox-entry.ts',
    find: '      queue.damaged.push({ key, content });\n',
    replacement: '',
    tag: '@sync-12',
  },
];
