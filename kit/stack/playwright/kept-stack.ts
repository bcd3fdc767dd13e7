import { describeUrls } from '../addresses.ts';
import { shortPath } from '../compose/text-file.ts';
import type { KeptStack } from '../supervisor/protocol.ts';

export function describeKept({ name, info }: KeptStack): string {
  return [
    `E2E_KEEP: the stack of ${name} is as the failed test left it, faults included.`,
    ...describeUrls(info),
    `  its folder: ${shortPath(info.dir)}`,
    `To remove it, run: npx soundstage down ${name}`,
  ].join('\n');
}
