import { failureOf } from '../../agent/index.ts';
import { type Executor, type StepWrapper, screenshot } from '../../flow/index.ts';
import { ApiError } from '../api-error.ts';
import type { Ending, TestCaseRecord } from '../records.ts';
import type { SessionDependencies } from './dependencies.ts';
import type { Session } from './session.ts';
import type { SessionTask } from './sessions.ts';

export function flowOf({ flow, test_case_id }: TestCaseRecord): string {
  if (flow) return flow;
  const message = `The test case "${test_case_id}" has no flow yet. Start an agent on it, or PUT one.`;
  throw new ApiError(409, 'no_flow', message);
}

/** Returns the task that runs a session's test case, as it is stored when the session leaves the queue. */
export function replayTask(dependencies: SessionDependencies, origin: string): SessionTask {
  return async (session): Promise<Ending> => {
    const { testCases, flows, sandboxes, secrets } = dependencies;
    // The flow is checked again, since the server may have been restarted with other secrets or origins.
    const flow = flows.load(flowOf(testCases.need(session.record.tenant_id, session.record.test_case_id)));
    const steps = flow.steps.map(({ title }, index) => ({ step: index + 1, title }));
    session.emit('steps_loaded', { steps_total: steps.length, steps }, { steps_total: steps.length });

    // All of the server's secrets are masked, since a page can show one that this flow does not name.
    const result = await sandboxes.with(session, (browser) =>
      browser.run({ ...flow, name: session.record.name ?? flow.name, secrets }, (executor) => {
        session.announceSandbox(origin);
        return reportingWrapper(dependencies, session, executor);
      }),
    );
    const failure = failureOf(result);
    if (failure) return { status: 'failed', code: 'step_failed', message: `The replay failed at ${failure.message}` };
    return { status: 'passed', code: null, message: null };
  };
}

function reportingWrapper(
  { sessionStore, conceal }: SessionDependencies,
  session: Session,
  { page, values }: Executor,
): StepWrapper {
  return async (step, perform) => {
    await session.beforeStep();
    const start = { step: session.record.steps_done + 1, title: step.title };
    session.emit('step_start', start);
    const begin = performance.now();
    const outcome = await perform(step);
    const milliseconds = Math.round(performance.now() - begin);
    // A step that failed because the session was terminated, or the browser closed, says nothing about the app.
    session.killing.throwIfAborted();
    if (!page.context().browser()?.isConnected())
      throw new Error('The browser has closed. Replay the test case again.');

    const isLast = outcome.status === 'failed' || start.step === session.record.steps_total;
    const picture = isLast ? await screenshot(page, values.secrets) : undefined;
    const screenshot_url = await sessionStore.saveScreenshot(session.record, start.step, picture);
    const message = outcome.message ? conceal(outcome.message) : null;
    session.emit(
      'tool_result',
      { ...start, status: outcome.status, message, milliseconds, screenshot_url },
      { steps_done: start.step },
    );
    return outcome;
  };
}
