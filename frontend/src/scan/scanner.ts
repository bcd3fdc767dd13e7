import { cleanScan, MAX_SCAN_LENGTH } from '@ainventory/contract';
import { createContext, use } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { messageOf } from '../api/client.ts';
import { adjustment, bringingBack, type Direction } from '../items/adjust-many.ts';
import { placeToAdd } from '../items/place-field.tsx';
import { bestMatches } from '../store/queries.ts';
import type { ShownItem } from '../store/view.ts';
import type { Workspace } from '../store/workspace.ts';
import { formatDelta } from '../ui/format.ts';
import { Observable } from '../ui/observable.ts';
import { toastBesideError, toastError } from '../ui/toasts.tsx';
import { Batch } from './batch.ts';
import { decode } from './decoder.ts';
import { signalScan, wakeSound } from './feedback.ts';
import type { Sighting } from './frame-vote.ts';
import { type Identified, identify, identifyOnDevice, isKnown, isSamePiece, type UnknownCode } from './identify.ts';
import { matcherFor } from './match-text.ts';
import { readText } from './ocr.ts';

const MOST_OFFERS = 5;

export interface ScanState {
  /** Counts the scans, so that each gets a fresh form. */
  round: number;
  found?: Identified;
  /** This is set when the items are guesses from the label's text, and someone must choose. */
  isGuess?: boolean;
  /** This code led to no item, and the new-item form was not opened for it. */
  unknown?: Identified;
  /** This is about a scan that counted in a batch. */
  warning?: string;
  busy?: string;
  problem?: string;
}

interface SavedScan {
  operationId: string;
  text: string;
  direction: Direction;
  /** This identifies a piece with a serial, which must count only once. */
  piece?: string;
}

/** Takes scans from camera, scanner, photo and keyboard, strictly one after the other, so that none is lost or overtaken. */
export class Scanner {
  readonly state = new Observable<ScanState>({ round: 0 });
  /** The scans that were saved at once since the scan page was opened, the newest first. */
  readonly saved = new Observable<SavedScan[]>([]);
  readonly batch: Batch;
  #workspace: Workspace;
  #turn: Promise<void> = Promise.resolve();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.batch = new Batch(workspace.user.id);
  }

  /** Takes over the same user's new role, and keeps what has been scanned. */
  setWorkspace(workspace: Workspace): void {
    this.#workspace = workspace;
  }

  /** `readings` are the ways in which one scan can be read, the likeliest first. */
  scan(...readings: string[]): Promise<void> {
    return this.#scanning(async () => this.#take(await this.#identify(readings)));
  }

  /** Takes the camera's new codes into the batch. A box counts once, however many of its codes are in view. */
  scanEachInView({ codes, earlier, beside }: Sighting): Promise<void> {
    return this.#scanning(async () => {
      const counted = await Promise.all(earlier.map((code) => identifyOnDevice(this.#workspace, code)));
      const fresh = await Promise.all(codes.map((code) => this.#identify([code])));
      // An unknown code right beside a known one is taken for the same box's serial or shipping number.
      const showsItem = [...fresh, ...counted.filter(({ code }) => beside.includes(code))].some(
        (found) => isKnown(found) && !found.locationId,
      );
      // The code that says most, such as a lot and a quantity, stands for the box.
      const factsOf = ({ label }: Identified): number => Object.keys(label).length;
      for (const found of fresh.toSorted((a, b) => factsOf(b) - factsOf(a))) {
        const isPassedOver = isKnown(found) ? counted.some((other) => isSamePiece(found, other)) : showsItem;
        if (!isPassedOver) await this.#take(found);
        counted.push(found);
      }
    });
  }

  /** Looks for a barcode, and where there is no known one, for text that fits an item. */
  scanImage(load: () => Promise<ImageData> | ImageData): Promise<void> {
    return this.#scanning(async () => {
      this.show({ busy: 'Looking for a barcode…' });
      const image = await load();
      const code = await decode('photo', new ImageData(image.data.slice(), image.width));
      const found = code ? await this.#identify([code]) : { code: '', label: {}, items: [] };
      if (isKnown(found)) return this.#take(found);

      this.show({ busy: 'Reading the text…' });
      const text = await readText(image).catch((error) => (code ? '' : Promise.reject(error)));
      const items = text.trim()
        ? await this.#workspace.query((view) => bestMatches(view, matcherFor(text), MOST_OFFERS))
        : [];
      if (items.length > 0)
        return this.show({ found: { ...found, items }, isGuess: true, unknown: code ? found : undefined });
      if (code) return this.#take(found);
      throw new Error(
        'No barcode could be read, and no text that fits an item. Try again from closer, or type the code.',
      );
    });
  }

  /** The user has picked one of several items. */
  choose(found: Identified, item: ShownItem): Promise<void> {
    return this.#scanning(() => this.#take({ ...found, items: [item], entries: undefined }));
  }

  show(state: Omit<ScanState, 'round'>): void {
    this.state.set({ ...state, round: this.state.get().round + 1 });
  }

  /** Call this when the scan page closes. Coming back to it must not show an old scan, or change stock unasked. */
  leave(): void {
    this.show({});
    this.saved.set([]);
    this.batch.pause();
  }

  /** Runs `work` after all scans so far, and before later ones. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#turn.then(work);
    // The caller gets the failure through `result`, and later scans go on.
    this.#turn = result.catch(() => {});
    return result;
  }

  #scanning(work: () => Promise<void>): Promise<void> {
    // A scanner's last key, or the tap on Find, is still being handled here.
    wakeSound();
    return this.inTurn(work).catch((error) => {
      this.show({ problem: messageOf(error) });
      signalScan('missed');
      // The next scan replaces the message, and a scan that did not count must not go unnoticed.
      if (this.batch.state.get().isOn) toastError(error);
    });
  }

  async #identify(readings: string[]): Promise<Identified> {
    if (readings.some((code) => code.length > MAX_SCAN_LENGTH))
      throw new Error(`The code is longer than ${MAX_SCAN_LENGTH} characters.`);
    return identify(this.#workspace, readings);
  }

  async #take(found: Identified): Promise<void> {
    const { canChange } = this.#workspace;
    const inBatch = canChange && this.batch.state.get().isOn;
    const [item, another] = found.items;
    if (!isKnown(found)) {
      const leaves = canChange && !inBatch && (found.unchecked?.isOffline ?? true);
      if (inBatch) this.batch.addUnknown(found);
      this.show(leaves || inBatch ? {} : { unknown: found });
      if (leaves) navigate(newItemPath(found));
      const outcome = found.unchecked ? 'could not be looked up' : 'is unknown';
      if (inBatch) toastError(`The code ${cleanScan(found.code)} ${outcome}, and did not count.`);
    } else if (inBatch && item && !another && !found.locationId && !found.entries?.length) {
      await this.#count(item, found);
      this.batch.removeUnknown(found.code);
      this.show(item.archived ? { warning: this.#archivedWarning(item) } : {});
    } else {
      this.show({ found });
    }
    if (!isKnown(found)) signalScan('missed');
    else signalScan(item?.archived && !another && !found.locationId ? 'archived' : 'found');
  }

  #archivedWarning({ name }: ShownItem): string {
    const { direction, savesAtOnce } = this.batch.state.get();
    return direction === 'add' && savesAtOnce
      ? `${name} was archived. Adding to it has brought it back.`
      : `${name} is archived. The scan counts all the same.`;
  }

  async #count(item: ShownItem, { label: { quantity = 1, lot, serial, expiry } }: Identified): Promise<void> {
    const { direction, savesAtOnce } = this.batch.present();
    const details = { lot, serial, expiry };
    const name = item.archived ? `${item.name} (archived)` : item.name;
    if (!savesAtOnce) return toastBesideError(`${this.batch.add(item, quantity, details)} in the batch · ${name}`);

    const earlier = this.saved.get();
    const piece = serial && JSON.stringify([item.id, serial]);
    if (piece && earlier.find((scan) => scan.piece === piece)?.direction === direction) {
      throw new Error(`${item.name} with the serial ${serial} has been counted already.`);
    }
    const locationId = direction === 'add' ? placeToAdd(item) : undefined;
    const text = `${formatDelta(direction === 'add' ? quantity : -quantity)} ${name}`;
    const [operationId = ''] = await this.#workspace
      .change(
        { done: text, keepsError: true },
        adjustment(direction, { itemId: item.id, details, locationId }, quantity),
        ...bringingBack(direction === 'add' ? [item] : []),
      )
      .catch((error) => {
        throw new Error(`${item.name} was not changed. ${messageOf(error)}`);
      });
    this.saved.set([{ operationId, text, piece, direction }, ...earlier]);
  }
}

export function newItemPath({ code, unchecked }: UnknownCode, batchDirection?: Direction): string {
  const parameters = new URLSearchParams({ code });
  if (unchecked) parameters.set('unchecked', '');
  if (batchDirection) parameters.set('batch', batchDirection);
  return `/new-item?${parameters}`;
}

export const ScannerContext = createContext<Scanner | undefined>(undefined);

export function useScanner(): Scanner {
  const scanner = use(ScannerContext);
  if (!scanner) throw new Error('This screen needs a signed-in user.');
  return scanner;
}
