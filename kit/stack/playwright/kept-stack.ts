import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { shortPath } from '../../common/index.ts';
import { describeUrls } from '../addresses.ts';
import type { KeptStack } from '../supervisor/protocol.ts';

export function describeKept({ name, project, info }: KeptStack, playwrightConfig: string | undefined): string {
  const option = playwrightConfig ? configOption(playwrightConfig) : '';
  return [
    `E2E_KEEP: the stack of ${name} is as the failed test left it, faults included.`,
    ...describeUrls(info),
    `  its folder: ${info.dir}`,
    `Its logs: npx soundstage logs ${project}${option}`,
    `To remove it, run: npx soundstage down ${project}${option}`,
  ].join('\n');
}

/** Without the option, `down` takes the nearest soundstage.config above the working folder, which can be that of another project. */
function configOption(playwrightConfig: string): string {
  const root = dirname(playwrightConfig);
  if (root === process.cwd() && readdirSync(root).some((name) => name.startsWith('soundstage.config.'))) return '';
  const path = shortPath(playwrightConfig);
  return ` --config ${/^[\w./-]+$/.test(path) ? path : `"${path}"`}`;
}
