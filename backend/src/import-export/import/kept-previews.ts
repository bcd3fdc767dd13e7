import { inflateRawSync } from 'node:zlib';
import type { PreviewList } from '@ainventory/contract';
import type { PreviewPages } from './preview.ts';

const MOST_KEPT = 8;

/** The pages of the latest previews, so that turning a page does not send and check the whole file again. */
export class KeptPreviews {
  readonly #pages = new Map<string, PreviewPages>();

  keep(userId: string, previewId: string, pages: PreviewPages): void {
    const key = `${userId} ${previewId}`;
    this.#pages.delete(key);
    this.#pages.set(key, pages);
    for (const oldest of [...this.#pages.keys()].slice(0, -MOST_KEPT)) this.#pages.delete(oldest);
  }

  /** Pages count from 1. */
  entries<Entry>(userId: string, previewId: string, list: PreviewList, page: number): Entry[] | undefined {
    const packed = this.#pages.get(`${userId} ${previewId}`)?.[list][page - 1];
    return packed && JSON.parse(String(inflateRawSync(packed)));
  }
}
