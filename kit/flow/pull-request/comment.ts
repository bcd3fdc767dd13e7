import { joinBlocks } from '../../triage/index.ts';
import { plain, table } from '../evidence/markdown.ts';
import { type Media, reportBlocks, summaryOf } from '../evidence/report.ts';
import type { Verification } from '../verify/correction.ts';
import { MARKER } from './pull-request.ts';

/** GitHub allows 65,536 characters in a comment, so this many bytes always fit. */
const MOST_BYTES = 65_000;
const LISTED_FLOWS = 100;
const WORST_FIRST = ['FAIL', 'PARTIAL', 'PASS'];

export interface Reported {
  result: Verification;
  media?: Media;
}

/** Renders a table of the flows, and then their reports, which share the remaining room. `remarks` are plain text. */
export function renderComment(reported: Reported[], remarks: string[]): string {
  const rank = ({ result }: Reported): number => WORST_FIRST.indexOf(result.verdict);
  const sorted = [...reported].sort((a, b) => rank(a) - rank(b));
  const listed = sorted.slice(0, LISTED_FLOWS);
  const passed = sorted.filter(({ result }) => result.verdict === 'PASS').length;
  const rows = listed.map(({ result }) => [plain(result.flow.name), result.verdict, summaryOf(result.steps)]);
  const head = [
    MARKER,
    `## ${sorted[0]?.result.verdict}: ${passed} of ${sorted.length} flows passed`,
    ...remarks.map(plain),
    sorted.length > 1 ? table(['Flow', 'Verdict', 'Steps'], rows) : '',
    sorted.length > listed.length ? `${sorted.length - listed.length} more did not fit here.` : '',
  ];
  let body = joinBlocks(head, MOST_BYTES);
  for (const [index, one] of listed.entries()) {
    // Flows with the same verdict share the room, so passed flows get only what the others leave.
    const sharing = listed.slice(index).filter((other) => rank(other) === rank(one)).length;
    const room = (MOST_BYTES - Buffer.byteLength(body)) / sharing - 1;
    const report = joinBlocks(reportBlocks(one.result, one.media ?? { screenshots: new Map() }, 3), room);
    if (report) body += `\n${report}`;
  }
  return body;
}
