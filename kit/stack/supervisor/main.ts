import { Socket } from 'node:net';
import { ignoreError } from '../../common/index.ts';
import { endWithSignals } from './end-with-signals.ts';
import type { RunnerCalls, RunnerEvents } from './protocol.ts';
import { connectRpc } from './rpc.ts';
import { Supervisor } from './supervisor.ts';

/* The supervisor's process. The pipe to the runner closes however the runner ends, also by SIGKILL. */

const pipe = new Socket({ fd: 3, readable: true, writable: true });
const supervisor = new Supervisor({
  notice: (message) => void runner.notice.asEvent(message).catch(ignoreError('sending a notice')),
  startFailed: (message) => void runner.startFailed.asEvent(message).catch(ignoreError('reporting a failed start')),
});
/** A kept stack outlives its run only if the runner has been told of it, and can tell the user. */
let isKeptKnown = false;
const calls: RunnerCalls = {
  open: (run) => supervisor.open(run),
  roomForStacks: () => supervisor.roomForStacks(),
  async limitStacks(limits) {
    for (const [workflow, stacks] of limits) supervisor.poolOf(workflow).limit = stacks;
  },
  async close() {
    const report = await supervisor.endRun();
    isKeptKnown = report.kept !== undefined && !pipe.destroyed;
    return report;
  },
};
const runner = connectRpc<RunnerEvents>(pipe, calls, 'The runner has ended.');

function end(): void {
  void supervisor.close().finally(() => process.exit());
}

pipe.once('close', () => (isKeptKnown ? supervisor.kept?.started.allExited().then(end) : end()));
endWithSignals(end);
