import { shortPath } from '../../common/index.ts';
import type { LoadedFlow, Step } from '../format/flow.ts';
import { loadFlow } from '../format/load-flow.ts';
import { saveFiles } from '../format/save.ts';
import { UNVERIFIED } from '../format/shapes.ts';
import { YamlFile } from '../format/yaml-file.ts';
import type { FlowRunner } from '../run/executor.ts';
import { type FlowResult, hasCheckedNothing } from '../run/result.ts';
import type { Verification } from './correction.ts';
import { changesOf, diffOf } from './diff.ts';
import { applyEdits } from './edits.ts';
import { FirstRound, type RoundOptions } from './first-round.ts';
import { FlowMemory } from './memory.ts';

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
  const first = failDoubted(await run(flow, round.wrapperFor), round.doubted);

  const applied = round.corrections.filter(({ correction }) => correction.isApplied);
  const edits = applied.flatMap((pending) => pending.edits);
  const edited = applyEdits(edits, flow.files);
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
  const repairs = round.corrections.filter(({ correction }) => correction.kind !== 'enrich');
  if (round.doubted.size > 0) notes.push(howToAccept(round, options));
  if (needsSecond && last.verdict === 'FAIL') notes.push('The corrected flow failed its clean run.');
  if (edited.size > 0 && !isSaved)
    notes.push(
      isSound
        ? 'The flow passes only with these changes. --write saves them, and --reject ID turns one down for good.'
        : 'No correction is saved.',
    );
  if (saved.length > 0) notes.push(`Saved ${saved.map(({ path }) => shortPath(path)).join(', ')}.`);
  return {
    ...last,
    corrections: [
      ...new Map(round.corrections.map(({ correction }) => [JSON.stringify(correction), correction])).values(),
    ],
    diff: changes.map(diffOf).join(''),
    hasUnsavedRepairs: isSound && !isSaved && repairs.length > 0,
    notes,
    rejected: round.rejected.map(({ correction }) => correction.id),
    files:
      isSound && (isSaved || edited.size === 0) ? [...flow.files.keys(), ...(memory.exists ? [memory.path] : [])] : [],
  };
}

/** Fails each step that went on with a candidate. The steps after it keep their results, which show later breaks. */
function failDoubted(result: FlowResult, doubted: Map<Step, string>): FlowResult {
  if (doubted.size === 0) return result;
  const steps = result.steps.map((one) => {
    const reason = doubted.get(one.step);
    return reason ? { ...one, status: 'failed' as const, message: [reason, one.message].join('\n').trim() } : one;
  });
  return { ...result, steps, verdict: 'FAIL' };
}

function howToAccept({ corrections }: FirstRound, { accept = [] }: VerifyOptions): string {
  const ids = corrections.flatMap(({ correction: { id, kind } }) => (kind === 'candidate' ? id : []));
  const flags = [...new Set([...accept, ...ids])].map((id) => `--accept ${id}`).join(' ');
  return `The run went on with each candidate. If each means what the old element meant, verify again with ${flags}.`;
}

/** Returns `edited`, with the `@unverified` tag removed from the flow's own text. */
function markVerified({ file, files, tags }: LoadedFlow, edited: Map<string, string>): Map<string, string> {
  const index = tags.indexOf(UNVERIFIED);
  if (index < 0) return edited;
  const text = edited.get(file) ?? files.get(file)?.text ?? '';
  const edit = { at: { file, path: ['tags', index] }, remove: true } as const;
  const without = applyEdits([edit], new Map([[file, new YamlFile(file, text)]])).get(file) ?? text;
  return new Map([...edited, [file, tags.length > 1 ? without : without.replace(/^tags: *(\[\s*\] *)?(#.*)?\n/m, '')]]);
}
