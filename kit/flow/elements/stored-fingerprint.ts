import { createHash } from 'node:crypto';
import type { StoredFingerprint } from '../format/mapping.ts';
import type { Fingerprint } from '../match/fingerprint.ts';
import type { ScannedElement } from './scan-result.ts';

const MOST_HASHES = 30;
const HASH_LENGTH = 4;

/** A few characters that stand for a value. */
export function shortHash(value: unknown, length = HASH_LENGTH): string {
  const number = createHash('sha256').update(JSON.stringify(value)).digest().readUIntBE(0, 6);
  // A letter first, so that YAML never takes it for a number.
  return (
    String.fromCharCode(103 + (number % 20)) +
    Math.floor(number / 20)
      .toString(36)
      .slice(1 - length)
      .padStart(length - 1, '0')
  );
}

export const splitHashes = (hashes = ''): string[] => hashes.match(new RegExp(`.{${HASH_LENGTH}}`, 'g')) ?? [];

/** What a person would call it. */
export const wordsOf = ({ name, text, placeholder }: Fingerprint): string =>
  (name ?? text ?? placeholder ?? '').toLowerCase();

/** The ways to know an element again. An id with a digit may be counted out by a framework, and tells nothing. */
function hashesOf(fingerprint: Fingerprint): string[] {
  const { testId, id, field, href, near, path } = fingerprint;
  const [words, key] = [wordsOf(fingerprint), testId ?? (/^\D+$/.test(id ?? '') ? id : field)];
  return [words, key && { key }, [words, href, near ?? path]].filter(Boolean).map((way) => shortHash(way));
}

/** An element's fingerprint, with the nearest others that could be taken for it. */
export function storedFingerprintOf(subject: ScannedElement, all: ScannedElement[]): StoredFingerprint {
  const { fingerprint } = subject;
  const [left = 0, top = 0] = fingerprint.box ?? [];
  const distance = ({ box: [x, y] = [0, 0, 0, 0] }: Fingerprint): number => Math.hypot(x - left, y - top);
  const isNested = ({ path }: Fingerprint): boolean =>
    `${path}/`.startsWith(`${fingerprint.path}/`) || `${fingerprint.path}/`.startsWith(`${path}/`);
  const own = hashesOf(fingerprint);
  const hashes = all
    .filter((other) => other.kind === subject.kind && !isNested(other.fingerprint))
    .map((other) => other.fingerprint)
    .sort((a, b) => distance(a) - distance(b))
    .flatMap((other) => {
      // Only a namesake with no key of its own needs its surroundings to tell it apart.
      const telling = hashesOf(other).filter((hash) => !own.includes(hash));
      return telling.length > 1 ? telling.slice(0, -1) : telling;
    });
  const others = [...new Set(hashes)].slice(0, MOST_HASHES).join('');
  return others ? { ...fingerprint, others } : fingerprint;
}

/** Whether the candidate was on the page beside the element that is now looked for. */
export function wasThere({ others }: StoredFingerprint, { fingerprint }: ScannedElement): boolean {
  return hashesOf(fingerprint).some((hash) => splitHashes(others).includes(hash));
}
