import { failureOf } from '../../agent/index.ts';
import {
  DEFAULT_VIEWPORT,
  type Executor,
  hasCheckedNothing,
  type LoadedFlow,
  type StepWrapper,
  screenshot,
} from '../../flow/index.ts';
import { ApiError } from '../api-error.ts';
import type { Ending } from '../records.ts';
import type { SessionDependencies } from './dependencies.ts';
import type { Session } from './session.ts';
import type { SessionTask } from './sessions.ts';

/** A tenant's test case, or a flow of the project. */
interface Replayable {
  name: string;
  /** Why there is no flow to replay, if that is known without loading it. */
  whyNot?: ApiError;
  /** Whether its steps are the server owner's, which may use secrets freely. */
  isTrusted?: boolean;
  load(): LoadedFlow;
}

export function replayableOf(
  { testCases, flows, conceal }: SessionDependencies,
  tenant: string,
  id: string,
): Replayable {
  const ofProject = testCases.get(tenant, id) ? undefined : flows.rules.project.find(id);
  if (ofProject) {
    const [name, flow] = [conceal(ofProject.name), flows.ofProject(ofProject)];
    if (typeof flow === 'string') return refusing(name, new ApiError(409, 'invalid_flow', conceal(flow)));
    return { name, isTrusted: flows.rules.trustsProject, load: () => flow };
  }
  const { name, flow } = testCases.need(tenant, id);
  // The flow is checked again, since the server may have been restarted with other secrets or origins.
  if (flow) return { name, load: () => flows.load(flow) };
  const message = `The test case "${id}" has no flow yet. Start an agent on it, or PUT one.`;
  return refusing(name, new ApiError(409, 'no_flow', message));
}

function refusing(name: string, whyNot: ApiError): Replayable {
  return {
    name,
    whyNot,
    load() {
      throw whyNot;
    },
  };
}

/** Returns the task that runs a session's test case, as it is stored when the session leaves the queue. */
export function replayTask(dependencies: SessionDependencies, origin: string): SessionTask {
  return async (session): Promise<Ending> => {
    const { tenant_id, test_case_id } = session.record;
    const { load, isTrusted } = replayableOf(dependencies, tenant_id, test_case_id);
    const flow = load();
    // All of the server's secrets are masked, since a page can show one that this flow does not name.
    const secrets = [...new Set([...dependencies.secrets, ...flow.secrets])];
    const steps = flow.steps.map(({ title }, index) => ({ step: index + 1, title }));
    session.emit('steps_loaded', { steps_total: steps.length, steps }, { steps_total: steps.length });

    // A flow of requests alone also gets a page, for the live view and the guard of secrets.
    const context = {
      title: session.record.name ?? flow.name,
      secrets,
      viewport: flow.mapping?.viewport ?? DEFAULT_VIEWPORT,
    };
    const result = await dependencies.sandboxes.with(session, (browser) =>
      browser.withExecutor(context, (executor) => {
        if (isTrusted) executor.guard = undefined;
        session.announceSandbox(origin);
        return executor.run(flow, reportingWrapper(dependencies, session, executor));
      }),
    );
    const failure = failureOf(result);
    if (failure) return { status: 'failed', code: 'step_failed', message: `The replay failed at ${failure.message}` };
    if (hasCheckedNothing(result))
      return {
        status: 'error',
        code: 'could_not_run',
        message: 'The replay checked nothing, since each check was skipped.',
      };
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
