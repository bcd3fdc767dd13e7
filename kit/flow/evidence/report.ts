import { excerpt, printable, shortPath } from '../../common/index.ts';
import { fenced } from '../../triage/index.ts';
import { describePlace } from '../format/yaml-file.ts';
import type { StepResult } from '../run/result.ts';
import type { Correction, Verification } from '../verify/correction.ts';
import { plain, table } from './markdown.ts';

const STATUSES = { passed: 'passed', failed: '**failed**', skipped: 'skipped', 'not-run': 'not run' };

/** The files beside a report, as names in its folder or as URLs. */
export interface Media {
  video?: string;
  gif?: string;
  thumbnail?: string;
  asciicast?: string;
  /** The screenshots, by the index of their step. */
  screenshots: Map<number, string>;
}

/** Yields a flow's report as blocks of Markdown. The most important come first, since a comment may be cut short. */
export function* reportBlocks(result: Verification, media: Media, level = 1): Generator<string> {
  const { flow, steps, corrections } = result;
  const section = (title: string, ...blocks: string[]): string[] => {
    const [first, ...rest] = blocks.filter(Boolean);
    return first ? [`${'#'.repeat(level + 1)} ${title}\n\n${first}`, ...rest] : [];
  };
  const numbered = (index: number): string => `${index + 1}. ${steps[index]?.step.title}`;

  yield `${'#'.repeat(level)} ${result.verdict}: ${plain(flow.name)}`;
  yield `${plain(shortPath(flow.file))}: ${summaryOf(steps)}`;
  for (const [index, { status, step, message = '' }] of steps.entries()) {
    if (status !== 'failed') continue;
    const where = plain(`Step ${numbered(index)} (${describePlace(step.place)})`);
    yield* section('Failure', where, fenced([excerpt(message)]));
  }
  yield* mediaBlocks(media);
  yield* section('Notes', result.notes.map((note) => `- ${plain(note)}`).join('\n'));
  yield* section(
    'Corrections',
    correctionTable(corrections.filter(({ isApplied }) => isApplied)),
    result.diff && fenced([printable(result.diff).trimEnd()], 'diff'),
  );
  const proposed = corrections.filter(({ isApplied }) => !isApplied);
  yield* section('Candidates', correctionTable(proposed.filter(({ kind }) => kind === 'candidate')));
  yield* section('Proposed assertions', correctionTable(proposed.filter(({ kind }) => kind === 'enrich')));
  yield* section('Checkpoints', table(['Checkpoint', 'Status', 'Reason'], steps.flatMap(checkpointRow)));
  yield* section('Failed requests', fenced(result.failedRequests.map(printable)));
  yield* section('Console errors', fenced(result.consoleErrors.map(printable)));
  yield* section('Steps', table(['#', 'Step', 'Status', 'Time'], steps.map(stepRow)));
  yield* section(
    'Screenshots',
    ...[...media.screenshots].map(([index, link]) => `${plain(numbered(index))}\n\n![Step ${index + 1}](${link})`),
  );
}

export function summaryOf(steps: StepResult[]): string {
  const passed = steps.filter(({ status }) => status === 'passed').length;
  const milliseconds = steps.reduce((sum, step) => sum + step.milliseconds, 0);
  return `${passed} of ${steps.length} steps passed, in ${(milliseconds / 1000).toFixed(1)} s`;
}

function mediaBlocks({ video, gif, thumbnail, asciicast }: Media): string[] {
  const links = Object.entries({ Video: video, Thumbnail: thumbnail, 'Terminal recording': asciicast });
  return [
    gif ? `![The run](${gif})` : '',
    links.flatMap(([label, link]) => (link ? `[${label}](${link})` : [])).join(' · '),
  ];
}

function correctionTable(corrections: Correction[]): string {
  return table(
    ['Id', 'Kind', 'Place', 'Change'],
    corrections.map(({ id, kind, place, summary }) => [id, kind, describePlace(place), summary].map(plain)),
  );
}

function checkpointRow({ step, status, message = '' }: StepResult): string[][] {
  if (step.verb !== 'checkpoint') return [];
  return [[plain(step.title.replace(/^Checkpoint: /, '')), STATUSES[status], plain(message.split('\n', 1)[0] ?? '')]];
}

function stepRow({ step, status, message, milliseconds }: StepResult, index: number): string[] {
  return [
    String(index + 1),
    plain(step.title),
    STATUSES[status] + (status === 'skipped' && message ? `: ${plain(message)}` : ''),
    status === 'not-run' ? '' : `${Math.round(milliseconds)} ms`,
  ];
}
