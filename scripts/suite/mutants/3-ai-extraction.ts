import type { Bug } from '../mutation/planted/mutant.ts';

export const bugs: Bug[] = [
  {
    name: 'box-mode-ignored',
    file: 'backend/src/extraction/queue.ts',
    find: 'promptFor(job.mode, ',
    replacement: "promptFor('items', ",
    tag: '@ai-06',
  },
  {
    name: 'provider-waits-do-not-grow',
    file: 'backend/src/extraction/ask-model.ts',
    find: 'retryWaitSeconds * 2 ** retry',
    replacement: 'retryWaitSeconds',
    tag: '@ai-07',
  },
  {
    name: 'extractions-run-at-once',
    file: 'backend/src/extraction/queue.ts',
    find: '!this.#running.has(job.userId)',
    replacement: "job.status === 'waiting'",
    tag: '@ai-13',
  },
  {
    name: 'last-suggestion-lost',
    file: 'frontend/src/onboard/photo-queue.ts',
    find: 'Object.keys(verdicts).length < count',
    replacement: 'index < count - 1',
    tag: '@ai-05',
  },
  {
    name: 'send-anyway-ignored',
    file: 'frontend/src/onboard/photo-queue.ts',
    find: "{ state: 'queued', allowBlurred, refusal",
    replacement: "{ state: 'queued', refusal",
    tag: '@ai-09',
  },
  {
    name: 'photo-lost-after-bad-answer',
    file: 'frontend/src/onboard/suggestion.tsx',
    find: 'photoId={extraction?.photoId}',
    replacement: "photoId={extraction?.status === 'done' ? extraction.photoId : undefined}",
    tag: '@ai-12',
  },
];
