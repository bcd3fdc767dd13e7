import type { ImportOptions, ImportProgress, ImportReport } from '@ainventory/contract';
import { api } from '../api/client.ts';

export const TIMEOUT_MS = 15 * 60_000;
const POLL_MS = 400;

/** Sends a file for a preview or an import, and asks how far the server is until it answers. */
export async function sendFile(
  file: Blob,
  options: ImportOptions,
  onProgress: (progress: ImportProgress) => void,
  signal?: AbortSignal,
): Promise<ImportReport> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  // A list becomes its entries with commas between, and null becomes nothing.
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const answered = new AbortController();
  const poll = setInterval(() => {
    // The server reports no progress while the file is still being uploaded.
    api<ImportProgress>('GET', '/api/import/progress', { retry: false, signal: answered.signal }).then(
      onProgress,
      () => {},
    );
  }, POLL_MS);
  try {
    return await api('POST', `/api/import?${query}`, { body: file, retry: false, timeoutMs: TIMEOUT_MS, signal });
  } finally {
    clearInterval(poll);
    answered.abort();
  }
}
