import { appendFileSync, statSync } from 'node:fs';
import { messageOf, oneLine } from '../../common/index.ts';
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

/** GitHub drops a step's summary if it is larger than this. */
const SUMMARY_BYTES = 1024 * 1024;
const LISTED = 200;
const CUT = '\n\nThe rest did not fit here.\n';

/** The triage in GitHub's Markdown. */
export function renderMarkdown(triage: Triage, maxBytes = SUMMARY_BYTES): string {
  return joinBlocks(blocksOf(triage), maxBytes);
}

/** Joins Markdown blocks, and leaves out those that would exceed `maxBytes`. */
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
  yield* triage.notes.map(escapeMarkdown);
  for (const failure of triage.environment) {
    yield `**Environment:** ${escapeMarkdown(describeProblem(failure))}\\\n**Fix:** ${escapeMarkdown(failure.fix)}`;
  }
  const { detailed, rest } = splitGroups(triage);
  for (const [index, group] of detailed.entries()) {
    yield `### ${index + 1}. ${describeGroup(group)}`;
    yield `**Likely cause (${group.confidence}):** ${escapeMarkdown(group.cause)}`;
    for (const failure of group.failures) yield* detailBlocks(failure);
    yield list(withoutDetails(group), (failure) => `Also: ${escapeMarkdown(describeFailure(failure))}`);
  }
  if (rest.length === 0) return;
  yield '### Further failures';
  yield list(rest, ([failure, { cause }]) => `${escapeMarkdown(describeFailure(failure))}: ${escapeMarkdown(cause)}`);
}

function detailBlocks(failure: Failure): string[] {
  if (!failure.details) return [];
  return [
    `#### ${escapeMarkdown(describeFailure(failure))}`,
    fenced(messageLines(failure)),
    fenced(sourceLines(failure.details)),
    list(evidenceLines(failure.details), ([label, value]) => `**${escapeMarkdown(label)}:** ${escapeMarkdown(value)}`),
  ];
}

function list<Item>(items: Item[], describe: (item: Item) => string): string {
  const lines = listUpTo(LISTED, items, describe);
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Escapes text as one line, so that no part of it renders as markup, HTML, a formula or a list. */
export function escapeMarkdown(raw: string): string {
  return oneLine(raw, 1000)
    .replace(/[\\`*_[\]<>|&~#$!]/g, '\\$&')
    .replace(/^(\d*)([-+.)=])/, '$1\\$2');
}

/** A code block whose fence is longer than any run of backticks inside it. */
export function fenced(lines: string[], language = 'text'): string {
  if (lines.length === 0) return '';
  const content = lines.join('\n');
  const fence = '`'.repeat(Math.max(2, ...(content.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${content}\n${fence}`;
}

/** Adds the triage to GitHub's job summary, if there is one. A failure is printed, and does not change the verdict. */
export function appendJobSummary(triage: Triage, path = process.env.GITHUB_STEP_SUMMARY): void {
  if (!path) return;
  try {
    const used = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const gap = used > 0 ? '\n' : '';
    const markdown = renderMarkdown(triage, SUMMARY_BYTES - used - gap.length);
    if (markdown) appendFileSync(path, gap + markdown);
  } catch (error) {
    process.stderr.write(`Cannot write the job summary: ${messageOf(error)}. Check GITHUB_STEP_SUMMARY.\n`);
  }
}
