/* What `flow run` and `flow verify` print. */

import colors from 'picocolors';
import { EXIT, shortPath } from '../../common/index.ts';
import {
  describePlace,
  hasCheckedNothing,
  type StepResult,
  type StepWrapper,
  type Verification,
} from '../../flow/index.ts';
import { withoutCommands } from '../../triage/index.ts';
import { say } from '../output.ts';

const TINTS = { PASS: colors.green, PARTIAL: colors.yellow, FAIL: colors.red };
const LABELS = {
  passed: colors.green('ok  '),
  failed: colors.red('FAIL'),
  skipped: colors.yellow('skip'),
  'not-run': '    ',
};

/** Says how each step went, as it ends. */
export function withProgress(wrap: StepWrapper = (step, perform) => perform(step)): StepWrapper {
  return async (step, perform) => {
    const outcome = await wrap(step, perform);
    say(`  ${LABELS[outcome.status]} ${step.title}${outcome.status === 'skipped' ? ` (${outcome.message})` : ''}`);
    return outcome;
  };
}

export function describeResult({ flow, verdict, steps, corrections, diff, notes, ...troubles }: Verification): string {
  const list = (title: string, lines: string[]): string =>
    lines.length > 0 ? [title, ...lines.map(indent)].join('\n') : '';
  const failed = steps.find(({ status }) => status === 'failed');
  const describe = ({ id, kind, place, summary }: Verification['corrections'][number]): string =>
    `${id} ${kind} at ${describePlace(place)}: ${summary}`;
  const blocks = [
    failed && `${describePlace(failed.step.place)}: ${failed.step.title}\n${indent(failed.message ?? '')}`,
    list('Failed requests', troubles.failedRequests),
    list('Console errors', troubles.consoleErrors),
    list('Corrections', corrections.filter(({ isApplied }) => isApplied).map(describe)),
    list('Proposed assertions, which --enrich adds', corrections.filter(({ isApplied }) => !isApplied).map(describe)),
    diff.trimEnd(),
    [...notes, `${colors.bold(TINTS[verdict](verdict))}: ${flow.name} (${countsOf(steps)})`].join('\n'),
  ];
  return printable(blocks.filter(Boolean).join('\n\n'));
}

/** For text that pages have a say in, since a terminal would obey its control characters. Colours stay. */
export function printable(text: string): string {
  return withoutCommands(
    text.replace(/[^\P{Cc}\n\t]\[\d+m|[^\P{Cc}\n\t]/gu, (match) => (match.length > 1 ? match : '')),
  );
}

export function resultAsJson({ flow, steps, corrections, ...rest }: Verification): object {
  return {
    name: flow.name,
    file: shortPath(flow.file),
    ...rest,
    steps: steps.map(({ step, status, message, milliseconds }) => ({
      title: step.title,
      file: shortPath(step.place.file),
      line: step.place.line,
      status,
      message,
      milliseconds: Math.round(milliseconds),
    })),
    corrections: corrections.map(({ place, ...rest }) => ({ ...rest, file: shortPath(place.file), line: place.line })),
  };
}

export function worstOf(results: Verification[]): Verification['verdict'] {
  return (['FAIL', 'PARTIAL'] as const).find((verdict) => results.some((one) => one.verdict === verdict)) ?? 'PASS';
}

export function exitCodeOf(results: Verification[], strict = false): number {
  const worst = worstOf(results);
  if (worst === 'FAIL' || (strict && worst === 'PARTIAL')) return EXIT.testFailed;
  return results.every(hasCheckedNothing) ? EXIT.couldNotRun : EXIT.passed;
}

function countsOf(steps: StepResult[]): string {
  return (['passed', 'failed', 'skipped', 'not-run'] as const)
    .map((status) => [steps.filter((step) => step.status === status).length, status.replace('-', ' ')])
    .flatMap(([count, word]) => (count ? `${count} ${word}` : []))
    .join(', ');
}

const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ');
