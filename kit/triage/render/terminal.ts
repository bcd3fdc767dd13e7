import picocolors from 'picocolors';
import { oneLine } from '../../common/index.ts';
import type { Failure, Triage } from '../findings.ts';
import {
  describeCounts,
  describeFailure,
  describeGroup,
  describeProblem,
  evidenceLines,
  listUpTo,
  messageLines,
  sourceLines,
  splitGroups,
  withoutDetails,
} from './wording.ts';

type Colors = ReturnType<typeof picocolors.createColors>;

const LISTED = 50;
const VERDICT_COLORS = {
  DONE: 'green',
  DONE_WITH_CONCERNS: 'yellow',
  NEEDS_CONTEXT: 'red',
  BLOCKED: 'magenta',
} as const;

/** The triage as text for `stream`. The verdict comes last, so that it stays in view. */
export function renderTerminal(triage: Triage, stream: { isTTY?: boolean } = process.stdout): string {
  const colors = picocolors.createColors(Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
  const { bold, dim } = colors;
  const { detailed, rest } = splitGroups(triage);
  const blocks = detailed.flatMap((group, index) => [
    [
      bold(`${index + 1}. ${describeGroup(group)}`),
      `   Likely cause (${group.confidence}): ${oneLine(group.cause, 1000)}`,
    ],
    ...group.failures.filter(({ details }) => details).map((failure) => indent(detailLines(failure, colors))),
    indent(listUpTo(LISTED, withoutDetails(group), (failure) => `Also: ${describeFailure(failure)}`)),
  ]);
  if (rest.length > 0) {
    const lines = listUpTo(
      LISTED,
      rest,
      ([failure, { cause }]) => `${describeFailure(failure)}\n     ${dim(oneLine(cause))}`,
    );
    blocks.push([bold('Further failures'), ...indent(lines)]);
  }
  for (const failure of triage.environment) {
    blocks.push([
      `${bold('Environment:')} ${describeProblem(failure)}`,
      `${bold('Fix:')} ${oneLine(failure.fix, 1000)}`,
    ]);
  }
  const verdict = `${bold(colors[VERDICT_COLORS[triage.verdict]](triage.verdict))}: ${describeCounts(triage)}`;
  blocks.push([...triage.notes.map((note) => oneLine(note, 1000)), verdict]);
  const text = blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
  return `${withoutCommands(text)}\n`;
}

/** Defuses GitHub's workflow commands, which are `::` at the start of a line and `##[` anywhere. */
export function withoutCommands(text: string): string {
  return text.replace(/^( *):(?=:)/gm, '$1: ').replaceAll('##[', '## [');
}

function detailLines(failure: Failure, { bold, dim, red }: Colors): string[] {
  const { details = { artifacts: [] } } = failure;
  const parts = [
    messageLines(failure).map((line) => `${dim('│')} ${line}`),
    sourceLines(details).map((line) => (line.startsWith('>') ? red(line) : dim(line))),
    evidenceLines(details).map(([label, text]) => `${bold(`${label}:`)} ${text}`),
  ];
  return [
    describeFailure(failure),
    ...parts.flatMap((lines, index) => (index > 0 && lines.length > 0 ? ['', ...lines] : lines)),
  ];
}

function indent(lines: string[]): string[] {
  return lines.map((line) => line && `   ${line}`);
}
