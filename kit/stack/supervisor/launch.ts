import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import {
  debugLog,
  ignoreError,
  isDebugging,
  markedCommand,
  newMark,
  packageFile,
  shortPath,
  withoutMarks,
} from '../../common/index.ts';
import { removeRun } from '../runs/remove-run.ts';
import { findRuns } from '../runs/run-record.ts';
import type { RunDescription, RunnerCalls, RunnerEvents, RunReport } from './protocol.ts';
import { connectRpc } from './rpc.ts';

export interface LaunchedSupervisor extends Omit<RunnerCalls, 'open'> {
  address: string;
}

/**
 * Starts a program that owns stacks. It is detached, so that Ctrl-C does not reach it and it outlives a killed runner.
 * With `staysAfterCaller`, it also leaves the caller's process tree, which `soundstage run` ends with its suite.
 */
export function spawnSupervisor(
  main: string,
  logDir: string,
  { staysAfterCaller = false } = {},
): { child: ChildProcess; pipe: Duplex; endedEarly: string } {
  mkdirSync(logDir, { recursive: true });
  const logPath = join(logDir, 'supervisor.log');
  const log = openSync(logPath, 'w');
  const command = [process.execPath, packageFile(main)] as const;
  const [program, ...args] = staysAfterCaller ? markedCommand(command, newMark()) : command;
  const child = spawn(program, args, {
    detached: true,
    windowsHide: true,
    env: staysAfterCaller ? withoutMarks(process.env) : process.env,
    // An overlapped pipe is one that Windows can read and write at once. Elsewhere it is a plain pipe.
    stdio: ['ignore', log, isDebugging() ? 'pipe' : log, 'overlapped'],
  });
  closeSync(log);
  child.stderr?.pipe(process.stderr, { end: false });
  const endedEarly = `The supervisor has ended early. See ${shortPath(logPath)}.`;
  return { child, pipe: child.stdio[3] as Duplex, endedEarly };
}

export async function launchSupervisor(run: RunDescription, events: RunnerEvents): Promise<LaunchedSupervisor> {
  const { child, pipe, endedEarly } = spawnSupervisor('dist/stack/supervisor/main.js', run.logDir);
  debugLog('stack', `started the supervisor as pid ${child.pid}, on the ${run.runtime} runtime`);
  const exited = once(child, 'exit');
  const supervisor = connectRpc<RunnerCalls>(pipe, events, endedEarly);
  // No test can pass without the supervisor, and one that waits on a service would only time out.
  const endRun = (): void => events.startFailed(endedEarly);

  /** Removes what the supervisor has left, which is nothing unless it was killed. */
  async function removeLeftovers(): Promise<void> {
    for (const left of findRuns().filter((found) => found.supervisor.pid === child.pid && found.root === run.root))
      await removeRun(left);
  }

  async function close(): Promise<RunReport> {
    child.off('exit', endRun);
    let report: RunReport | undefined;
    try {
      report = await supervisor.close();
      return report;
    } finally {
      pipe.destroy();
      if (report?.kept) {
        child.stderr?.destroy();
        child.unref();
      } else await exited.then(removeLeftovers);
    }
  }

  try {
    const address = await supervisor.open(run);
    child.once('exit', endRun);
    return { address, close, roomForStacks: supervisor.roomForStacks, limitStacks: supervisor.limitStacks };
  } catch (error) {
    await close().catch(ignoreError('closing the supervisor after a failure'));
    throw error;
  }
}
