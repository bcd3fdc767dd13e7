import { createInterface } from 'node:readline/promises';
import { type AgentOutcome, type AgentResult, describePlan, type StepReport, type Usage } from '../../agent/index.ts';
import { plural, shortPath } from '../../common/index.ts';
import { print, printJson, say } from '../output.ts';
import { safeForTerminal } from './flow.ts';

const SHOWN_LINES = 8;
const ADVICE: Partial<Record<AgentResult['status'], string>> = {
  'step-limit': ' Give more with --max-steps, or a smaller task.',
  budget: ' Give a larger --budget, or a smaller task.',
};

export function printStep({ step, agent, thought, calls, plan, usage }: StepReport): void {
  const lines = calls.flatMap(({ tool, output, isError }) => {
    const text = tool === 'plan' && !isError ? describePlan(plan) : output;
    const all = text.split('\n').filter((line) => line.trim());
    return (isError ? all.slice(0, SHOWN_LINES) : all).map(
      (line, index) => `  ${(index ? '' : tool).padEnd(10)} ${line}`,
    );
  });
  const head = `Step ${step}${agent === 'sub' ? ', sub-agent' : ''} (${describeUsage(usage)})`;
  say(
    safeForTerminal(
      [head, ...(thought ? [`  ${thought.replace(/\s+/g, ' ').slice(0, 300)}`] : []), ...lines].join('\n'),
    ),
  );
}

/** Asks whether to go on with the plan that `printStep` has shown. Without a terminal, the answer is yes. */
export async function askAboutPlan(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D make the question fail, and count as a no.
  const answer = await terminal.question('Go on with this plan? [Y/n] ').catch(() => 'no');
  terminal.close();
  return /^(y(es)?)?$/i.test(answer.trim());
}

export function printOutcome(outcome: AgentOutcome, json = false): void {
  if (json) printJson(outcomeAsJson(outcome));
  else print(outcome.status === 'not-needed' ? outcome.summary : `\n${describeEnd(outcome)}`);
}

function outcomeAsJson(outcome: AgentOutcome): object {
  if (outcome.status === 'not-needed') return outcome;
  const { saved, ...rest } = outcome;
  return { ...rest, flow: saved && { ...saved, file: shortPath(saved.file) } };
}

function describeEnd({ status, summary, saved, steps, usage, refusedHosts }: AgentResult): string {
  const verdict = saved
    ? `${status === 'failed' ? 'FAILED: the agent could not prove all of it, and' : saved.isVerified ? 'VERIFIED:' : 'UNVERIFIED:'} saved ${shortPath(saved.file)}`
    : `NOT SAVED${status === 'failed' ? ': the agent could not prove it' : ''}`;
  return safeForTerminal(
    [
      saved?.diff?.trimEnd(),
      summary + ((!saved && ADVICE[status]) || ''),
      refusedHosts.length > 0 &&
        `The browser was kept from ${refusedHosts.join(', ')}. If the app needs one, give --allow-origin.`,
      `${verdict} (${plural(steps, 'step')}, ${describeUsage(usage)})`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
}

function describeUsage({ inputTokens, outputTokens, cost }: Usage): string {
  return `${inputTokens} tokens in, ${outputTokens} out${cost === undefined ? '' : `, cost ${cost.toFixed(4)}`}`;
}
