import { dirname } from 'node:path';
import { shortPath } from '../common/index.ts';
import { needsBrowser, readInputs, verify } from '../flow/index.ts';
import { author, fix } from './agent.ts';
import type { AgentObserver, AgentResult } from './loop/events.ts';
import { type Model, openModel } from './model/model.ts';
import { type ModelOptions, modelSettings } from './model/settings.ts';
import { type AuthoringOptions, newFlowOptions, uploadsOf, withRestrictedBrowser } from './options.ts';
import { fromDocument, fromPullRequest, LONGEST_TASK } from './sources/criteria.ts';
import { describeProject } from './sources/project.ts';

export interface RunAgentOptions extends AuthoringOptions, ModelOptions, AgentObserver {
  from?: string;
  fromPr?: number;
  fix?: string;
  maxSteps?: number;
}

/** `not-needed` means that the flow to fix passes, or that the verifier can repair it. */
export type AgentOutcome = AgentResult | { status: 'not-needed'; summary: string };

/** Has a model write a flow for `task`, or fix the flow `options.fix`. For a fix, `task` is a hint. */
export async function runAgent(task: string | undefined, options: RunAgentOptions): Promise<AgentOutcome> {
  const sources = [options.from, options.fromPr, options.fix].filter((source) => source !== undefined);
  if (sources.length > 1) throw new Error('Give only one of --from, --from-pr and --fix.');
  if (!task?.trim() && sources.length === 0) throw new Error('Say what to test, or give --from, --from-pr or --fix.');
  if (task && task.length > LONGEST_TASK) throw new Error(`A task can have at most ${LONGEST_TASK} characters.`);
  const model = await openModel(modelSettings(options, process.env));
  options.onProgress(`The model is ${model.settings.provider}:${model.settings.id}`);
  return options.fix ? fixFlow(options.fix, task, model, options) : writeFlow(task, model, options);
}

async function writeFlow(task: string | undefined, model: Model, options: RunAgentOptions): Promise<AgentOutcome> {
  const flow = newFlowOptions(options);
  const criteria =
    (options.from !== undefined && fromDocument(options.from)) ||
    (options.fromPr && (await fromPullRequest(options.fromPr, process.cwd())));
  const whole = [task, criteria, describeProject(process.cwd(), flow.folder)].filter(Boolean).join('\n\n');
  // A plan needs approval only if the model has drawn it from a text that the user did not type.
  const approvePlan = criteria ? options.approvePlan : undefined;
  return withRestrictedBrowser(options, {}, (browser) => {
    const workflow = browser.app.stack?.workflow;
    return author(whole, { ...flow, workflow }, { ...options, model, browser, approvePlan });
  });
}

/** The verifier tries first, since that costs nothing. */
async function fixFlow(
  path: string,
  hint: string | undefined,
  model: Model,
  options: RunAgentOptions,
): Promise<AgentOutcome> {
  if (options.out || options.mapping || options.secret || options.verify === false)
    throw new Error('--fix takes no --out, --mapping, --secret or --no-verify: it works on the flow as it is.');
  const { flows, login } = readInputs([path], options);
  const [flow, second] = flows;
  if (!flow || second) throw new Error('--fix takes one flow.');
  if (!needsBrowser(flow)) throw new Error('This flow has only checkpoints, and a fix never changes one.');
  const [variables, files] = [options.var, uploadsOf(options)];

  return withRestrictedBrowser(options, { workflow: flow.workflow, login }, async (browser) => {
    options.onProgress(`Verifying ${shortPath(flow.file)}`);
    const verified = await verify(flow.file, (...args) => browser.run(...args), { variables });
    const plain = verified.verdict === 'FAIL' && verified.diff ? await browser.run(flow) : verified;
    const index = plain.steps.findIndex(({ status }) => status === 'failed');
    if (index < 0) {
      const summary = verified.diff
        ? 'The flow needs no model: "flow verify --write" repairs it.'
        : 'The flow passes, so there is nothing to fix.';
      return { status: 'not-needed', summary };
    }
    // The message is cut at the end of a line, since a part of a secret would not be recognised.
    const message = `${plain.steps[index]?.message}\n`.slice(0, 1000).replace(/\n.*$/, '');
    const why = [
      `It fails with:\n<page>\n${message}`,
      ...[...verified.notes, ...plain.failedRequests, ...plain.consoleErrors].slice(0, 15),
      '</page>',
      describeProject(process.cwd(), dirname(flow.file)),
      hint,
    ];
    const failing = { flow, index, variables, files, why: why.filter(Boolean).join('\n') };
    return fix(failing, { ...options, model, browser, approvePlan: undefined });
  });
}
