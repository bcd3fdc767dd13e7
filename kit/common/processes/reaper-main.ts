import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { leftoversIn, reap } from './reaper.ts';

/* The reaper's process. Its input closes when its owner ends, also by SIGKILL. Descriptor 3 is the open list. */

// Whoever ends the owner with all its children must not end the reaper before it has done its work.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
await text(process.stdin);
const path = process.argv[2] as string;
await reap(path, leftoversIn(await text(createReadStream(path, { fd: 3, start: 0 }))));
