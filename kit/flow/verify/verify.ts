import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { shortPath } from '../../common/index.ts';
import type { LoadedFlow } from '../format/flow.ts';
import { loadFlow } from '../format/load-flow.ts';
import { type FileChange, saveFiles } from '../format/save.ts';
import type { FlowRunner } from '../run/executor.ts';
import { hasCheckedNothing } from '../run/result.ts';
import type { Verification } from './correction.ts';
import { applyEdits } from './edits.ts';
import { FirstRound, type RoundOptions } from './first-round.ts';
import { FlowMemory } from './memory.ts';
import { markVerified } from './unverified.ts';

export interface VerifyOptions extends RoundOptions {
  variables?: Record<string, string>;
  write?: boolean;
}

export interface Verified extends Verification {
  /** The ids in the `reject` option that came up. */
  rejected: string[];
  /** The files that are on disk as they passed. The list is empty if the flow failed or its changes are not saved. */
  files: string[];
}

/** Runs a flow and corrects it on the way. If anything was corrected, only a clean run of the new text counts. */
export async function verify(file: string, run: FlowRunner, options: VerifyOptions = {}): Promise<Verified> {
  const { variables, write } = options;
  const flow = loadFlow(file, { variables });
  const memory = new FlowMemory(flow.file);
  const round = new FirstRound(flow, memory, options);
  const first = await run(flow, round.wrapperFor);

  const applied = round.corrections.filter(({ correction }) => correction.isApplied);
  const edited = applyEdits(
    applied.flatMap(({ edits }) => edits),
    flow.files,
  );
  const changes = changesOf(flow, edited);
  const needsSecond = first.verdict !== 'FAIL' && edited.size > 0;
  const last = needsSecond ? await run(loadFlow(file, { variables, edited })) : first;
  const isSound = last.verdict !== 'FAIL' && !hasCheckedNothing(last);

  const isSaved = isSound && write;
  for (const { correction, entry } of round.rejected) memory.decide(correction.id, { decision: 'rejected', ...entry });
  for (const { correction, entry } of isSaved ? applied : [])
    memory.decide(correction.id, { decision: 'accepted', ...entry });
  if (isSaved) memory.learn(round.fingerprints.learned);
  const saved = [...(isSaved ? changesOf(flow, markVerified(flow, edited)) : []), ...memory.changes];
  saveFiles(saved);

  const notes = [...round.notes];
  if (needsSecond && last.verdict === 'FAIL') notes.push('The corrected flow failed its clean run.');
  if (edited.size > 0 && !isSaved)
    notes.push(
      isSound
        ? 'It passes only with these changes. --write saves them, and --reject ID turns one down for good.'
        : 'No correction is saved.',
    );
  if (saved.length > 0) notes.push(`Saved ${saved.map(({ path }) => shortPath(path)).join(', ')}.`);
  return {
    ...last,
    corrections: [
      ...new Map(round.corrections.map(({ correction }) => [JSON.stringify(correction), correction])).values(),
    ],
    diff: changes.map(diffOf).join(''),
    notes,
    rejected: round.rejected.map(({ correction }) => correction.id),
    files:
      isSound && (isSaved || edited.size === 0) ? [...flow.files.keys(), ...(memory.exists ? [memory.path] : [])] : [],
  };
}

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
