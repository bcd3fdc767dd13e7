import { createHash } from 'node:crypto';
import type { StoredFingerprint } from '../format/mapping.ts';
import type { Fingerprint } from '../match/fingerprint.ts';
import type { ScannedElement } from './scan-result.ts';

const MOST_HASHES = 30;
const HASH_LENGTH = 4;

/** Returns a hash of a value that is a few characters long. */
export function shortHash(value: unknown, length = HASH_LENGTH): string {
  const number = createHash('sha256').update(JSON.stringify(value)).digest().readUIntBE(0, 6);
  const digits = Math.floor(number / 20).toString(36);
  // The hash starts with a letter, so that YAML never reads it as a number.
  return String.fromCharCode(103 + (number % 20)) + digits.slice(1 - length).padStart(length - 1, '0');
}

export const splitHashes = (hashes = ''): string[] => hashes.match(new RegExp(`.{${HASH_LENGTH}}`, 'g')) ?? [];

/** Returns the words by which a person would call the element. */
export const wordsOf = ({ name, text, placeholder }: Fingerprint): string =>
  (name ?? text ?? placeholder ?? '').toLowerCase();

/** Returns a hash for each way to recognise an element. An id with a digit may be generated, and is not used. */
function hashesOf(fingerprint: Fingerprint): string[] {
  const { testId, id, field, href, near, path } = fingerprint;
  const [words, key] = [wordsOf(fingerprint), testId ?? (/^\D+$/.test(id ?? '') ? id : field)];
  return [words, key && { key }, [words, href, near ?? path]].filter(Boolean).map((way) => shortHash(way));
}

/** Returns an element's fingerprint, with hashes of the nearest elements that could be mistaken for it. */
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
      // The last hash describes the surroundings. It is kept only if neither words nor key tell the two apart.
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
