/* What is done for a queued photo in the background. Each step is safe to repeat, also by a second tab. */

import type { Extraction } from '@ainventory/contract';
import { ApiError, api, Unreachable } from '../api/client.ts';
import { decode } from '../scan/decoder.ts';
import { pixelsOfPhoto } from '../scan/pixels.ts';
import type { PhotoDb, QueuedPhoto } from './photo-db.ts';

/** A photo is larger than other requests, and a basement's Wi-Fi is slow. */
const TRANSFER_TIMEOUT_MS = 60_000;
/** These statuses are no refusal of the photo: the sign-in has ended, or the server is busy. */
const PASSING_STATUSES = [401, 429, 503];

export type Step = (db: PhotoDb, photo: QueuedPhoto, signal: AbortSignal) => Promise<void>;

export const upload: Step = async (db, photo, signal) => {
  const { id, mode, userId, allowBlurred, image } = photo;
  const query = new URLSearchParams({ mode, userId, allowBlurred: String(allowBlurred) });
  try {
    const options = { body: image, timeoutMs: TRANSFER_TIMEOUT_MS, retry: false, signal };
    const extraction = await api<Extraction>('PUT', `/api/extractions/${id}?${query}`, options);
    await db.change(photo, { state: 'sent', extraction });
  } catch (error) {
    if (!(error instanceof ApiError) || PASSING_STATUSES.includes(error.status)) throw error;
    await db.change(photo, { state: 'refused', refusal: { code: error.code, message: error.message } });
  }
};

/** Reads the server's JPEG, since few browsers read HEIC. A barcode is a bonus: a decoder that fails holds nothing up. */
export const findBarcode: Step = async (db, photo) => {
  const image = (await download(`/api/photos/${photo.extraction?.photoId}`)) ?? photo.image;
  const read = async (): Promise<string | undefined> => decode('snapshot', await pixelsOfPhoto(new File([image], '')));
  const code = photo.mode === 'items' ? await read().catch(() => undefined) : undefined;
  await db.change(photo, { image, code: code ?? null });
};

async function download(path: string): Promise<Blob | undefined> {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) });
    return response.headers.get('content-type') === 'image/jpeg' ? await response.blob() : undefined;
  } catch {
    throw new Unreachable();
  }
}

export const follow: Step = async (db, photo, signal) => {
  try {
    const extraction = await api<Extraction>('GET', `/api/extractions/${photo.id}?wait=true`, { retry: false, signal });
    await db.change(photo, { extraction });
  } catch (error) {
    if (!isGone(error)) throw error;
    await db.change(photo, { state: 'queued' });
  }
};

export const drop: Step = async (db, photo, signal) => {
  await api('DELETE', `/api/extractions/${photo.id}`, { retry: false, signal });
  await db.remove(photo);
};

/** The server has lost the extraction, as after a restore on a new machine. The photo must be sent again. */
export function isGone(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}
