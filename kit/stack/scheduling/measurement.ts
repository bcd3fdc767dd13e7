/* Each run leaves what it has measured in a file of its own. No run writes the record that shards read. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestPlace } from './jobs.ts';
import type { Capacity } from './stack-counts.ts';

export const MEASUREMENT_NAME = /^durations(-\d+-of-\d+)?\.json$/;

export interface MeasuredTest extends TestPlace {
  /** The test's number among those of all shards. */
  index: number;
  /** A test that has failed or has not run has no time. */
  seconds?: number;
}

export interface Measurement extends Capacity {
  version: 1;
  /** A run without shards is the first of one. */
  shard: { current: number; total: number };
  testsOfAllShards: number;
  tests: MeasuredTest[];
  /** The start of each worker. `stacks` is the number that its workflow was held to. */
  startUps: { workflow: string; seconds: number; stacks?: number }[];
}

export function writeMeasurement(folder: string, measurement: Measurement): void {
  const { current, total } = measurement.shard;
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, `durations${total > 1 ? `-${current}-of-${total}` : ''}.json`),
    JSON.stringify(measurement),
  );
}
