import type { Socket } from 'node:net';
import { ignoreError } from '../../common/index.ts';
import type { WorkerCalls, WorkerEvents } from './protocol.ts';
import { connectRpc } from './rpc.ts';
import type { StackPool } from './stack-pool.ts';
import type { WorkflowStack } from './workflow-stack.ts';

/** The part of the supervisor that a worker's connection uses. */
export interface SupervisorAccess {
  tempDir: string;
  poolOf(workflow: string): StackPool;
  /** Ends the run because a stack cannot start, and throws the error. */
  startFailed(error: unknown): never;
  /** Asks for the stack to stay after the run. Returns whether it will: only one stack of a run can. */
  keep(stack: WorkflowStack): boolean;
}

/** Answers one Playwright worker, which holds one stack until its connection closes. */
export function serveWorker(socket: Socket, supervisor: SupervisorAccess): void {
  let held: WorkflowStack | undefined;
  const closed = new Promise((resolve) => socket.once('close', resolve));
  const heldStack = (): WorkflowStack => {
    if (!held) throw new Error('The worker has not asked for a stack.');
    return held;
  };
  const forwardCrashes = (): void => {
    heldStack().started.onCrash = (message) =>
      void worker.crashed.asEvent(message).catch(ignoreError('telling a worker of a crash'));
  };

  const calls: WorkerCalls = {
    async acquire(workflow) {
      const pool = supervisor.poolOf(workflow);
      const stack = await pool.take();
      held = stack;
      void closed.then(() => pool.release(stack));
      await stack.start().catch(supervisor.startFailed);
      forwardCrashes();
      return { info: stack.info(), tempDir: supervisor.tempDir };
    },
    async renewIfUsed() {
      if (heldStack().started.isUsed) await heldStack().renew().catch(supervisor.startFailed);
      forwardCrashes();
      return heldStack().info();
    },
    markSeeded: (milliseconds) => heldStack().markSeeded(milliseconds),
    seedFailed: (message) => supervisor.startFailed(new Error(message)),
    async recover() {
      await heldStack().started.recover();
      return { crashes: heldStack().started.takeCrashes(), info: heldStack().info() };
    },
    beginTest: (title) => heldStack().started.beginTest(title),
    endTest({ reset, test }) {
      heldStack().timings?.resets.push(reset);
      heldStack().timings?.tests.push(test);
    },
    keep: () => supervisor.keep(heldStack()),
    logs: (service) => heldStack().started.service(service).log.excerpt(),
    hideInLogs(secrets) {
      for (const { log } of heldStack().started.services) log.hide(secrets);
    },
    async fault(fault, service) {
      await heldStack().started.fault(fault, service);
      return heldStack().info();
    },
    shapeTraffic: (service, rule) => heldStack().started.shapeTraffic(service, rule),
  };
  const worker = connectRpc<WorkerEvents>(socket, calls, 'The worker has ended.');
}
