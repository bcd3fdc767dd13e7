/* Prints how far this process grows while a program in a terminal prints some megabytes. */

import { startTerminal } from 'soundstage/terminal/core';

const KINDS: Record<string, string> = {
  lines: "yes 'A line of a log, with \x1b[32msome colour\x1b[0m and ねじ in it.'",
  'one line': "yes x | tr -d '\\n'",
  'random bytes': 'cat /dev/urandom',
};

const [kind = '', megabytes] = process.argv.slice(2);
await (await startTerminal('true')).waitForExit();
const [before, start] = [process.resourceUsage().maxRSS, performance.now()];
const flood = await startTerminal('sh', ['-c', `stty -echo; ${KINDS[kind]} | head -c ${megabytes}000000`]);
await flood.waitForExit({ timeout: 0 });
const [grownMb, seconds] = [(process.resourceUsage().maxRSS - before) / 1024, (performance.now() - start) / 1000];
console.log(JSON.stringify({ grownMb, seconds }));
await flood.close();
