import { shortHash } from '../elements/stored-fingerprint.ts';
import type { Step, Target } from '../format/flow.ts';
import { describeLocator, type Locator } from '../format/locator.ts';
import { STEPS, type WrittenStep } from '../format/step-schemas.ts';
import { titleOf } from '../format/titles.ts';
import type { Addition } from './adapt.ts';
import type { Correction } from './correction.ts';
import type { Edit } from './edits.ts';
import type { Proposal } from './enrich.ts';
import type { Decision } from './memory.ts';
import type { Repair } from './repair.ts';

const ID_LENGTH = 7;

/** A correction, with the edits that apply it and its entry for the flow memory. */
export interface PendingCorrection {
  correction: Correction;
  edits: Edit[];
  entry: Omit<Decision, 'decision'>;
}

/** Returns a target's locator as it is written in a file. */
export function writtenOf({ locator, within }: Target): Locator {
  return { ...locator, ...(within && { within: within.name ?? writtenOf(within) }) };
}

/** Returns `target` with `locator` in place of its own locator. */
export function retarget(target: Target, { within, ...locator }: Locator): Target {
  const scope =
    typeof within === 'object'
      ? retarget({ locator: {}, within: target.within, source: { ...target.source, path: [] } }, within)
      : target.within;
  return { ...target, locator, within: scope };
}

export function repairCorrection(
  step: Step,
  target: Target,
  { locator, fingerprint }: Repair,
  broken: string,
): PendingCorrection {
  const [from, to] = [writtenOf(target), writtenOf(retarget(target, locator))];
  const summary = `${target.name ? `${target.name}: ` : ''}${describeLocator(from)} → ${describeLocator(to)}`;
  const { file, path } = target.source;
  const id = shortHash([from, to], ID_LENGTH);
  const correction: Correction = { id, kind: 'repair', place: step.place, summary, isApplied: true };
  const edits: Edit[] = [{ at: target.source, replace: to }];
  if (target.fingerprint)
    edits.push({ at: { file, path: [...path.slice(0, -1), 'fingerprint'] }, replace: fingerprint });
  return { correction, edits, entry: { summary, broken, locator } };
}

/** Returns a new step and its correction. The step goes before `step`, or after it if it is a proposed assertion. */
export function addition(
  step: Step,
  written: Addition | Proposal,
  isApplied = true,
): { added: Step; pending: PendingCorrection } {
  const [verb, subject] = Object.entries(written)[0] as [WrittenStep['verb'], Locator | string];
  const { scope, place, source } = step;
  const target = typeof subject === 'object' ? retarget({ locator: {}, source }, subject) : undefined;
  const added = { ...STEPS[verb].parse(written), verb, target, scope, place, source } as Step;
  added.title = titleOf(added);
  const isProposal = verb.startsWith('expect');
  const summary = `${added.title}, ${isProposal ? 'after' : 'before'}: ${step.title}`;
  const kind = isProposal ? 'enrich' : 'adapt';
  const correction: Correction = { id: shortHash(summary, ID_LENGTH), kind, place, summary, isApplied };
  const edit: Edit = { at: source, insert: isProposal ? 'after' : 'before', step: written };
  return { added, pending: { correction, edits: [edit], entry: { summary } } };
}
