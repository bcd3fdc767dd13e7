import { createInterface } from 'node:readline';
import { type Leftovers, removeAll } from './keeper.ts';
import { stopTree } from './process-tree.ts';

/* The keeper's process. Its input ends however the run ends, and the last line says what is left. */

let leftovers: Leftovers = { trees: [], paths: [] };
for await (const line of createInterface({ input: process.stdin })) leftovers = JSON.parse(line);
await Promise.all(leftovers.trees.map(stopTree));
removeAll(leftovers.paths);
