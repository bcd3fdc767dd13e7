import { ignoreError } from '../common/index.ts';
import type { RestrictedBrowser } from './browser/restricted-browser.ts';
import type { Draft } from './drafts/draft.ts';
import { type FailingFlow, FixedFlow } from './drafts/fixed-flow.ts';
import { NewFlow, type NewFlowOptions } from './drafts/new-flow.ts';
import { AgentLoop, type LoopOptions } from './loop/agent-loop.ts';
import type { AgentObserver, AgentResult, LoopResult } from './loop/events.ts';
import type { Model } from './model/model.ts';
import { AUTHOR, describeApp, FIXER } from './prompts.ts';
import { ToolContext } from './tool-context.ts';
import { SAVE_FIX, TOOLS } from './tools.ts';

export const DEFAULT_STEPS = 20;

export interface AgentOptions extends AgentObserver {
  browser: RestrictedBrowser;
  model: Model;
  maxSteps?: number;
  /** This is called once the browser is open, before the first request to the model. */
  onReady?(): void;
}

/** Asks a model to prove `task` in a browser, and saves the steps as a flow. Throws if the model or browser fails. */
export function author(task: string, flow: NewFlowOptions, options: AgentOptions): Promise<AgentResult> {
  return runLoop(new NewFlow(options.browser, flow), { system: AUTHOR, task, save: TOOLS.save }, options);
}

/** Asks a model to fix a flow, and saves the fix if its clean replay passes. */
export function fix(failing: FailingFlow, options: AgentOptions): Promise<AgentResult> {
  const draft = new FixedFlow(options.browser, failing);
  const task = `The flow "${failing.flow.name}":\n${draft.describe()}\n\n${failing.why}`;
  return runLoop(draft, { system: FIXER, task, save: SAVE_FIX }, options);
}

async function runLoop(
  draft: Draft,
  instructions: Omit<LoopOptions, 'maxSteps'>,
  options: AgentOptions,
): Promise<AgentResult> {
  const { browser, model, maxSteps = DEFAULT_STEPS } = options;
  const context = new ToolContext(draft);
  let result: LoopResult;
  try {
    await draft.recorder.executor();
    options.onReady?.();
    const system = context.conceal(`${instructions.system}\n\n${describeApp(draft)}`);
    const done =
      draft.recorder.recorded.length > 0 ? `\n\nThese steps have run already:\n${context.describeSteps()}` : '';
    const task = `${instructions.task}${done}\n\nYou have ${maxSteps} turns.`;
    result = await new AgentLoop(context, model, { ...instructions, system, task, maxSteps }, options).result();
  } catch (error) {
    await draft.recorder.close().catch(ignoreError('closing the browser context'));
    options.signal?.throwIfAborted();
    throw error;
  }
  await draft.recorder.close();
  return { ...result, refusedHosts: [...browser.allowlist.refused] };
}
