import type { Socket } from 'node:net';
import { ignoreError } from '../../common/index.ts';
import type { FaultEvent, LogEvent } from '../evidence/evidence.ts';
import { logEventsIn } from '../evidence/log-events.ts';
import { problemPatternOf } from '../evidence/problem-pattern.ts';
import type { ServiceExecOptions } from '../exec-streams.ts';
import type { StackUse } from '../reuse/stack-use.ts';
import type { TrafficRule } from '../traffic/relay-program.ts';
import type { Fault, StackInfo, WorkerEvents } from './protocol.ts';
import { connectRpc, decodeValue, encodeValue } from './rpc.ts';
import type { SetupProjects, SetupRole } from './setup-projects.ts';
import type { SupervisedStack } from './supervised-stack.ts';
import type { WorkflowStack } from './workflow-stack.ts';

/** What a worker's connection needs of the process that owns its stack: a run's supervisor, or a lender. */
export interface WorkerHost {
  /** This folder is removed with the run, however that ends. */
  tempDir: string;
  setups: SetupProjects;
  usualProblems: { add(patterns: string[]): unknown; markLater(file: string, patterns: string[]): unknown };
  /** Reserves a stack until the worker has `left`. For a stack that the run has borrowed, it returns the lender's address. */
  take(workflow: string, left: Promise<unknown>, use?: StackUse): Promise<WorkflowStack | string>;
  stackNamed(name: string): WorkflowStack;
  notice(message: string): void;
  /** Ends the run because a stack cannot start, and throws the error. */
  startFailed(error: unknown): never;
  /** Asks for the stack to stay after the run. Returns whether it will. */
  keep(stack: WorkflowStack): boolean;
  /** This is set for a caller without a loan, who may not replace the stack, nor answer its mocks during a run. */
  isLentToAnother?(): boolean;
  onSeeded?(): Promise<void>;
  onLeave?(socket: Socket): void;
}

/** The calls that a worker makes to the supervisor. */
export type WorkerCalls = ReturnType<typeof serveWorker>;

/** Answers one Playwright worker, which holds one stack until its connection closes. */
export function serveWorker(socket: Socket, supervisor: WorkerHost) {
  // `acquire` is a worker's first call, and it makes no other if that fails.
  let held: WorkflowStack;
  const closed = new Promise((resolve) => socket.once('close', resolve));
  const startFailed = (error: unknown): never => supervisor.startFailed(error);
  const forwardCrashes = (stack: SupervisedStack): void => {
    stack.onCrash = (message) => void worker.crashed.asEvent(message).catch(ignoreError('telling a worker of a crash'));
  };

  const calls = {
    /** Takes a stack of the workflow, and starts it if it is new. With a name, the caller joins a stack that is in use. */
    async acquire(
      workflow: string,
      wanted?: string | StackUse,
    ): Promise<{ info: StackInfo; tempDir: string } | { lentAt: string }> {
      const joins = typeof wanted === 'string';
      const taken = joins ? supervisor.stackNamed(wanted) : await supervisor.take(workflow, closed, wanted);
      if (typeof taken === 'string') return { lentAt: taken };
      held = taken;
      if (!supervisor.isLentToAnother?.()) held.standIns.answerWith(worker, closed);
      if (!joins) await held.start().then(forwardCrashes, startFailed);
      if (!supervisor.isLentToAnother && held.started.state.spoiledBy)
        await held.renew().then(forwardCrashes, startFailed);
      return { info: held.started.info(), tempDir: supervisor.tempDir };
    },
    /** Replaces the stack with a new one, unless it is as good as new. */
    async renewIfUsed(): Promise<StackInfo | undefined> {
      if (!held.started.isUsed && !held.started.state.spoiledBy) return undefined;
      await held.renew().then(forwardCrashes, startFailed);
      return held.started.info();
    },
    spoil(cause: string): void {
      held.started.state.spoiledBy = cause;
      supervisor.notice(`${held.name}: ${cause} The next test gets a new stack.`);
    },
    spoiledBy: () => held.started.state.spoiledBy,
    async missingSetups(role: SetupRole): Promise<string[]> {
      // The stack's last worker may have ended in the middle of a fault.
      await held.started.recover();
      return supervisor.setups.missing(held.started, role);
    },
    beginWork: (role: SetupRole) => supervisor.setups.begin(held.started, role),
    setupTestPassed: (id: string) => supervisor.setups.testPassed(held.started, id),
    saveSetup: () => supervisor.setups.save(held.started),
    snapshot: () => held.started.state.snapshot(),
    discardSnapshot: () => held.started.state.discardAllBut(held.started.state.snapshots - 1),
    letAnswer: () => held.started.letAnswer(),
    async markSeeded(milliseconds: number): Promise<void> {
      await held.started.state.snapshot();
      held.started.isSeeded = true;
      await supervisor.onSeeded?.();
      if (held.timings) held.timings.startUp += milliseconds;
    },
    /** Ends the run, as a stack that cannot start does. */
    seedFailed: (message: string): void => startFailed(new Error(message)),
    /** Brings all services back, and returns the crashes since the last call. */
    async recover(): Promise<{ crashes: string[]; info: StackInfo }> {
      await held.started.recover();
      return { crashes: held.started.takeCrashes(), info: held.started.info() };
    },
    restore: () => held.started.state.restore(),
    changes: async () => encodeValue(await held.started.state.changes()),
    exec: (service: string, command: [string, ...string[]], options: ServiceExecOptions) =>
      held.started.exec(service, command, options),
    query: async (service: string, sql: string, values: string) =>
      encodeValue(await held.started.state.query(held.started.service(service).name, sql, decodeValue(values))),
    beginTest: (title: string, isRetry: boolean) => held.started.beginTest(title, isRetry),
    endTest({ reset, test }: { reset: number; test: number }): void {
      held.timings?.resets.push(reset);
      held.timings?.tests.push(test);
    },
    readMail: (known: string[]) => held.standIns.readMail(known),
    emptyMail: () => held.standIns.emptyMail(),
    leave: (): void => void supervisor.onLeave?.(socket),
    keep: () => supervisor.keep(held),
    logs: (service: string) => held.started.service(service).log.excerpt(),
    hideInLogs: (secrets: string[]) => held.started.hide(secrets),
    secrets: () => [...held.started.secrets],
    loggedProblems: () => loggedProblemsOf(held.started),
    /** The tests that had used the stack before the present one. */
    ranBefore: () => [...held.started.usedBy].slice(0, -1),
    /** The test has passed, so the problems with these patterns and those in the logs are noise. */
    async noteAsUsual(patterns: string[]): Promise<void> {
      await supervisor.usualProblems.add([...patterns, ...loggedProblemsOf(held.started).map(problemPatternOf)]);
    },
    markNoiseLater: async (file: string, patterns: string[]) =>
      void (await supervisor.usualProblems.markLater(file, patterns)),
    fault: (fault: Fault, service: string) => held.started.fault(fault, service),
    shapeTraffic: (service: string, rule: TrafficRule) => held.started.shapeTraffic(service, rule),
  };
  const worker = connectRpc<WorkerEvents>(socket, calls, 'The worker has ended.');
  return calls;
}

/** The errors, warnings and faults in the running test's part of the logs. */
function loggedProblemsOf({ services }: SupervisedStack): (LogEvent | FaultEvent)[] {
  return services
    .flatMap(({ name, log }) => logEventsIn(name, log.startAndExcerpt()))
    .filter((event) => event.kind === 'fault' || event.problem);
}
