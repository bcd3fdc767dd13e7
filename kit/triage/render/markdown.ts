import { oneLine } from '../../common/index.ts';
import type { Failure, Triage } from '../findings.ts';
import {
  describeCounts,
  describeFailure,
  describeGroup,
  describeObstacle,
  factsOf,
  messageLines,
  sourceLines,
  splitGroups,
} from './wording.ts';

/** GitHub drops the summary of a step that is larger. */
export const SUMMARY_BYTES = 1024 * 1024;
const LISTED = 200;
const CUT = '\n\nThe rest did not fit here.\n';

/** The triage in GitHub's Markdown. */
export function renderMarkdown(triage: Triage, maxBytes = SUMMARY_BYTES): string {
  return joinBlocks(blocksOf(triage), maxBytes);
}

/** It ends early, between two blocks, rather than exceed `maxBytes`. */
export function joinBlocks(blocks: Iterable<string>, maxBytes: number): string {
  const kept = [];
  let bytes = CUT.length;
  for (const block of blocks) {
    bytes += Buffer.byteLength(block) + 2;
    if (bytes > maxBytes) return kept.length > 0 ? kept.join('\n\n') + CUT : '';
    if (block) kept.push(block);
  }
  return `${kept.join('\n\n')}\n`;
}

function* blocksOf(triage: Triage): Generator<string> {
  yield `## ${triage.verdict}: ${describeCounts(triage)}`;
  yield* triage.notes.map(text);
  for (const failure of triage.environment) {
    yield `**Environment:** ${text(describeObstacle(failure))}\\\n**Fix:** ${text(failure.fix)}`;
  }
  const { detailed, rest } = splitGroups(triage);
  for (const [index, group] of detailed.entries()) {
    yield `### ${index + 1}. ${describeGroup(group)}`;
    yield `**Likely cause (${group.confidence}):** ${text(group.cause)}`;
    for (const failure of group.failures) yield* detailBlocks(failure);
    yield list(
      group.failures.filter(({ details }) => !details),
      (failure) => `Also: ${text(describeFailure(failure))}`,
    );
  }
  if (rest.length === 0) return;
  yield '### Further failures';
  yield list(rest, ([failure, { cause }]) => `${text(describeFailure(failure))}: ${text(cause)}`);
}

function detailBlocks(failure: Failure): string[] {
  if (!failure.details) return [];
  return [
    `#### ${text(describeFailure(failure))}`,
    fenced(messageLines(failure)),
    fenced(sourceLines(failure.details)),
    list(factsOf(failure.details), ([label, value]) => `**${text(label)}:** ${text(value)}`),
  ];
}

function list<Item>(items: Item[], describe: (item: Item) => string): string {
  const more = items.length > LISTED ? [`… and ${items.length - LISTED} more`] : [];
  return [...items.slice(0, LISTED).map(describe), ...more].map((item) => `- ${item}`).join('\n');
}

/** One line that shows as it is written: no markup, HTML, formula or list, wherever it stands. */
export function text(raw: string): string {
  return oneLine(raw, 1000)
    .replace(/[\\`*_[\]<>|&~#$!]/g, '\\$&')
    .replace(/^(\d*)([-+.)=])/, '$1\\$2');
}

/** The fence is longer than any run of backticks inside. */
export function fenced(lines: string[], language = 'text'): string {
  if (lines.length === 0) return '';
  const content = lines.join('\n');
  const fence = '`'.repeat(Math.max(2, ...(content.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${content}\n${fence}`;
}
