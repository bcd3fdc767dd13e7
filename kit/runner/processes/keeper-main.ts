import { createInterface } from 'node:readline';
import { stopTree } from '../../common/index.ts';
import { GRACE_MS, type Leftovers, removeAll } from './keeper.ts';

/* The keeper's process. Its input ends however the run ends, and the last line says what is left. */

let leftovers: Leftovers = { trees: [], paths: [] };
for await (const line of createInterface({ input: process.stdin })) leftovers = JSON.parse(line);
await Promise.all(leftovers.trees.map((tree) => stopTree(tree, GRACE_MS)));
removeAll(leftovers.paths);
