import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, type ProcessId } from '../../common/index.ts';
import type { EngineVariables } from '../docker/engine.ts';
import type { LenderBasis } from '../reuse/protocol.ts';
import type { RuntimeName } from '../runtime.ts';
import type { KeptStack } from '../supervisor/protocol.ts';
import { RUN_DIR_PREFIX, runDirParents } from '../supervisor/run-dir.ts';

const FILE = '.run.json';

/** The record lies in the run's folder, and is removed with it. `down`, `logs` and `doctor` find the run by it. */
export interface RunRecord {
  version: 1;
  /** The prefix of the names of the run's Compose projects. */
  id: string;
  supervisor: ProcessId;
  root: string;
  runtime: RuntimeName;
  /** The Docker engine that the run uses. The current context may have changed by the time the run is removed. */
  engine?: EngineVariables;
  dir: string;
  tempDir: string;
  /** The folder that holds a folder of logs for each stack. */
  logDir: string;
  kept?: KeptStack;
  /** Where the supervisor of a kept stack listens. */
  address?: string;
  /** Only a stack from `up` has this. Runs borrow it at this address. */
  lender?: { workflow: string; address: string; basis: LenderBasis; usedBy?: ProcessId };
}

export function writeRecord(record: RunRecord): void {
  const path = join(record.dir, FILE);
  writeFileSync(`${path}.new`, JSON.stringify(record), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

/** This user's runs on this machine, alive or not. The one that started, was kept or was lent last comes first. */
export function findRuns(): RunRecord[] {
  // A run can end while it is being looked at.
  const found = runDirParents().flatMap((place) =>
    (attempt(`listing ${place}`, () => readdirSync(place)) ?? [])
      .filter((name) => name.startsWith(RUN_DIR_PREFIX))
      .flatMap((name) => attempt('reading the record of a run', () => readRecord(join(place, name))) ?? []),
  );
  return found.sort((a, b) => b.writtenAt - a.writtenAt).map(({ record }) => record);
}

function readRecord(dir: string): { record: RunRecord; writtenAt: number }[] {
  const stats = statSync(join(dir, FILE), { throwIfNoEntry: false });
  // The temporary folder of a run's workers has the same prefix, and no record.
  if (!stats) return [];
  const { uid, mtimeMs: writtenAt } = stats;
  // A record says what to kill and remove, so another user's is not trusted.
  if (process.getuid && uid !== process.getuid()) return [];
  const record: RunRecord = JSON.parse(readFileSync(join(dir, FILE), 'utf8'));
  return record.version === 1 && record.dir === dir ? [{ record, writtenAt }] : [];
}
