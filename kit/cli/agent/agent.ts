import { dirname } from 'node:path';
import {
  type AgentOptions,
  type AgentResult,
  author,
  describeProject,
  fix,
  fromDocument,
  fromPullRequest,
  LONGEST_TASK,
  type ModelOptions,
  modelSettings,
  openModel,
  type RestrictedBrowser,
} from '../../agent/index.ts';
import { EXIT, shortPath } from '../../common/index.ts';
import { needsBrowser, verify } from '../../flow/index.ts';
import { readInputs } from '../flow/inputs.ts';
import { print, printJson, say } from '../output.ts';
import { type FlowFlags, newFlowOptions, uploadsOf, withRestrictedBrowser } from './setting.ts';
import { askAboutPlan, describeEnd, progress } from './show.ts';

export interface AgentFlags extends FlowFlags, ModelOptions {
  from?: string;
  fromPr?: number;
  yes?: boolean;
  fix?: string;
  maxSteps?: number;
  json?: boolean;
}

type Options = Omit<AgentOptions, 'browser'>;

export async function agent(task: string | undefined, flags: AgentFlags): Promise<number> {
  const sources = [flags.from, flags.fromPr, flags.fix].filter((source) => source !== undefined);
  if (sources.length > 1) throw new Error('Give only one of --from, --from-pr and --fix.');
  if (!task?.trim() && sources.length === 0) throw new Error('Say what to test, or give --from, --from-pr or --fix.');
  if (task && task.length > LONGEST_TASK) throw new Error(`A task can have at most ${LONGEST_TASK} characters.`);
  const model = await openModel(modelSettings(flags, process.env));
  const options = { ...progress, model, maxSteps: flags.maxSteps };
  say(`The model is ${model.settings.provider}:${model.settings.id}`);
  return flags.fix ? fixFlow(flags.fix, task, flags, options) : writeFlow(task, flags, options);
}

async function writeFlow(task: string | undefined, flags: AgentFlags, options: Options): Promise<number> {
  const flow = newFlowOptions(flags);
  const criteria =
    (flags.from !== undefined && fromDocument(flags.from)) ||
    (flags.fromPr && (await fromPullRequest(flags.fromPr, process.cwd())));
  const whole = [task, criteria, describeProject(process.cwd(), flow.folder)].filter(Boolean).join('\n\n');
  const approvePlan = criteria ? (flags.yes ? async () => true : askAboutPlan) : undefined;
  return withRestrictedBrowser(flags, {}, async (browser) => {
    const result = await author(
      whole,
      { ...flow, workflow: browser.app.stack?.workflow },
      { ...options, browser, approvePlan },
    );
    return conclude(result, browser, flags);
  });
}

/** The verifier has the first try, which costs nothing. */
async function fixFlow(path: string, hint: string | undefined, flags: AgentFlags, options: Options): Promise<number> {
  if (flags.out || flags.mapping || flags.secret || flags.verify === false)
    throw new Error('--fix takes no --out, --mapping, --secret or --no-verify: it works on the flow as it is.');
  const { flows, login } = readInputs([path], flags);
  const [flow, second] = flows;
  if (!flow || second) throw new Error('--fix takes one flow.');
  if (!needsBrowser(flow)) throw new Error('This flow has only checkpoints, and a fix never changes one.');
  const [variables, files] = [flags.var, uploadsOf(flags)];

  return withRestrictedBrowser(flags, { workflow: flags.url ? undefined : flow.workflow, login }, async (browser) => {
    say(`Verifying ${shortPath(flow.file)}`);
    const verified = await verify(flow.file, (...args) => browser.run(...args), { variables });
    const plain = verified.verdict === 'FAIL' && verified.diff ? await browser.run(flow) : verified;
    const index = plain.steps.findIndex(({ status }) => status === 'failed');
    if (index < 0) {
      const summary = verified.diff
        ? 'It needs no model: "flow verify --write" repairs it.'
        : 'The flow passes, so there is nothing to fix.';
      if (flags.json) printJson({ status: 'not-needed', summary });
      else print(summary);
      return EXIT.passed;
    }
    // In whole lines, since a cut could leave a part of a secret that is not recognised.
    const message = `${plain.steps[index]?.message}\n`.slice(0, 1000).replace(/\n.*$/, '');
    const why = [
      `It fails with:\n<page>\n${message}`,
      ...[...verified.notes, ...plain.failedRequests, ...plain.consoleErrors].slice(0, 15),
      '</page>',
      describeProject(process.cwd(), dirname(flow.file)),
      hint,
    ];
    const failing = { flow, index, variables, files, why: why.filter(Boolean).join('\n') };
    return conclude(await fix(failing, { ...options, browser }), browser, flags);
  });
}

function conclude(result: AgentResult, { allowlist }: RestrictedBrowser, { json }: AgentFlags): number {
  const { saved, ...rest } = result;
  const refused = [...allowlist.refused];
  if (json) printJson({ ...rest, flow: saved && { ...saved, file: shortPath(saved.file) }, refusedHosts: refused });
  else print(`\n${describeEnd(result, refused)}`);
  return result.status === 'saved' ? EXIT.passed : result.status === 'failed' ? EXIT.testFailed : EXIT.couldNotRun;
}
