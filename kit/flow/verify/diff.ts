import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { shortPath } from '../../common/index.ts';
import type { LoadedFlow } from '../format/flow.ts';
import type { FileChange } from '../format/save.ts';

export function changesOf({ files }: LoadedFlow, edited: Map<string, string>): FileChange[] {
  return [...edited].map(([path, after]) => ({ path, before: files.get(path)?.text, after }));
}

/** This matches a fingerprint on one line, as it is written, or on many, as a formatter leaves it. */
const FINGERPRINT = /^( *fingerprint:\s+)(\{.*\}|\{\n(?: .*[^}\n]\n)+ +\})/gm;

/** Returns a unified diff. Fingerprints are shortened in it, since they are long and not for a person to judge. */
export function diffOf({ path, before = '', after }: FileChange): string {
  // Each fingerprint keeps its present number of lines on both sides, so that the line numbers stay right.
  const shortened = [...before.matchAll(FINGERPRINT)].map(([, key, value = '']) => {
    const lines = value.split('\n');
    return key + (lines.length > 1 ? lines.map((line) => line.replace(/[^ {}].*/, '…')).join('\n') : '{ … }');
  });
  const plain = (text: string): string => {
    let index = 0;
    return text.replace(FINGERPRINT, (_, key) => shortened[index++] ?? `${key}{ … }`);
  };
  const name = shortPath(path);
  return createTwoFilesPatch(name, name, plain(before), plain(after), undefined, undefined, {
    context: 2,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
