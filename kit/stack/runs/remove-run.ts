import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { isRunning, killTree, type ProcessId, removePath, send, signalTree } from '../../common/index.ts';
import { recordedMarks, recordedProcesses } from '../process/process-record.ts';
import type { RunRecord } from './run-record.ts';

const CHECK_MS = 25;

/** Has a run's supervisor remove it, and does so in its place where it is dead. */
export async function removeRun(run: RunRecord): Promise<void> {
  if (isRunning(run.supervisor)) send(run.supervisor.pid, 'SIGTERM');
  await untilEnded(run.supervisor);
  if (!existsSync(run.dir)) return;

  const entries = readdirSync(run.dir, { withFileTypes: true });
  const stackDirs = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(run.dir, name));
  for (const service of stackDirs.flatMap(recordedProcesses)) {
    signalTree(service.pid, 'SIGKILL');
    await untilEnded(service);
  }
  await Promise.all(stackDirs.flatMap(recordedMarks).map((mark) => killTree({ mark })));
  if (run.runtime === 'docker') {
    const { projectsStartingWith, removeProject } = await import('../docker/remove-project.ts');
    const { NetworkChanges } = await import('../lock/network-changes.ts');
    const { engineClient } = await import('../docker/engine-client.ts');
    await engineClient(run.engine);
    // The record stays, so that a later `down` can still find what is on the other engine.
    if (run.engine?.DOCKER_HOST && run.engine.DOCKER_HOST !== process.env.DOCKER_HOST)
      throw new Error(`A killed run in ${run.root} used another engine. Run "npx soundstage down" once more.`);
    const projects = await projectsStartingWith(`${run.id}-`);
    await new NetworkChanges().during(() => Promise.all(projects.map(removeProject)));
  }
  removePath(run.tempDir);
  removePath(run.dir);
}

/** Only a parent is told when a process ends. */
async function untilEnded(id: ProcessId): Promise<void> {
  while (isRunning(id)) await pause(CHECK_MS);
}
