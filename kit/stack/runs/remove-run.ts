import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import {
  debugLog,
  endMembers,
  isRunning,
  type ProcessId,
  reapAbandoned,
  removePath,
  sendSignal,
} from '../../common/index.ts';
import { changeNetwork } from '../lock/network-changes.ts';
import type { RunRecord } from './run-record.ts';

const CHECK_MS = 25;

/** Asks a run's supervisor to remove the run. If the supervisor is dead, this function removes what it has left. */
export async function removeRun(run: RunRecord): Promise<void> {
  if (isRunning(run.supervisor)) sendSignal(run.supervisor.pid, 'SIGTERM');
  await untilEnded(run.supervisor);
  if (!existsSync(run.dir)) return;

  debugLog('stack', `removing what the killed run ${run.id} has left`);
  await reapAbandoned(run.supervisor);
  await Promise.all(servicesRecordedIn(run.dir).map((leader) => endMembers({ leader, graceMs: 0 })));
  if (run.runtime === 'docker') {
    const { projectsStartingWith, removeProject } = await import('../docker/remove-project.ts');
    const { engineClient } = await import('../docker/engine-client.ts');
    await engineClient(run.engine);
    // The record stays, so that a later `down` can still find what is on the other engine.
    if (run.engine?.DOCKER_HOST && run.engine.DOCKER_HOST !== process.env.DOCKER_HOST)
      throw new Error(`A killed run in ${run.root} used another engine. Run "npx soundstage down" once more.`);
    const projects = await projectsStartingWith(`${run.id}-`);
    await changeNetwork(() => Promise.all(projects.map(removeProject)));
  }
  removePath(run.tempDir);
  removePath(run.dir);
}

/** A run of release 0.1.0 has no reaper. It lists each service's process in the folder of its stack. */
function servicesRecordedIn(runDir: string): ProcessId[] {
  return readdirSync(runDir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(join(runDir, name)).map((file) => join(runDir, name, file)))
    .filter((path) => /[\\/]\.[^\\/]+\.process\.json$/.test(path))
    .map((path): ProcessId => JSON.parse(readFileSync(path, 'utf8')))
    .filter(isRunning);
}

/** This polls, because only a parent is told when a process ends. */
async function untilEnded(id: ProcessId): Promise<void> {
  while (isRunning(id)) await pause(CHECK_MS);
}
