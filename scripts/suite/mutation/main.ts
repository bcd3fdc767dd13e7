/* `npm run e2e:mutants`: tries the planted mutants, or with --sample, a random sample of generated ones. */

import { parseArgs } from 'node:util';
import { INTERRUPTED } from '../../setup/shell.mjs';
import { trySample } from './generated/try-sample.ts';
import { tryPlanted } from './planted/try-planted.ts';

const COULD_NOT_RUN = 2;

const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());

try {
  const options = { sample: { type: 'string' }, seed: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.sample === undefined) {
    if (values.seed !== undefined) throw new Error('--seed needs --sample, as in --sample=100 --seed=1.');
    process.exitCode = (await tryPlanted(positionals, stop.signal)) ? 0 : 1;
  } else {
    if (!/^[1-9]\d*$/.test(values.sample)) throw new Error(`--sample is "${values.sample}". Give a number of mutants.`);
    await trySample({ size: Number(values.sample), seed: values.seed ?? '1', paths: positionals }, stop.signal);
  }
} catch (error) {
  console.error(stop.signal.aborted ? '\nInterrupted.' : (error as Error).message);
  process.exitCode = stop.signal.aborted ? INTERRUPTED : COULD_NOT_RUN;
}
