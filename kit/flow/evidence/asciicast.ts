import { oneLine } from '../../common/index.ts';
import type { StepResult } from '../run/result.ts';

const HOLD_SECONDS = 1;
/** This sequence leaves the alternate screen and resets the colours, in case a command has not. */
const RESET = '\x1b[?1047l\x1b[0m';

type Event = [seconds: number, kind: string, data: string];

/** Joins the recordings of a flow's commands into one asciicast v2. Returns undefined if no command ran. */
export function joinAsciicasts(title: string, steps: StepResult[]): string | undefined {
  let header: object | undefined;
  let start = 0;
  const events: Event[] = [];
  for (const { asciicast, step, status } of steps) {
    if (!asciicast) continue;
    const [first = '', ...lines] = asciicast.trimEnd().split('\n');
    header ??= { ...JSON.parse(first), title };
    const heading = oneLine(step.title);
    events.push([start, 'm', heading], [start, 'o', `\x1b[1m${heading}\x1b[0m\r\n`]);
    let end = start;
    for (const line of lines) {
      const [seconds, kind, data]: Event = JSON.parse(line);
      end = Number((start + seconds).toFixed(6));
      events.push([end, kind, data]);
    }
    events.push([end, 'o', `${RESET}\r\n[${status}]\r\n\r\n`]);
    start = end + HOLD_SECONDS;
  }
  return header && [header, ...events].map((line) => `${JSON.stringify(line)}\n`).join('');
}
