import { createInterface } from 'node:readline/promises';
import { type AgentObserver, type AgentResult, describePlan, type Usage } from '../../agent/index.ts';
import { plural, shortPath } from '../../common/index.ts';
import { printable } from '../flow/show.ts';
import { say } from '../output.ts';

const SHOWN_LINES = 8;
const ADVICE: Partial<Record<AgentResult['status'], string>> = {
  'step-limit': ' Give more with --max-steps, or a smaller task.',
  budget: ' Give a larger --budget, or a smaller task.',
};

export const progress: AgentObserver = {
  onStepComplete({ step, agent, thought, calls, plan, usage }) {
    const lines = calls.flatMap(({ tool, output, isError }) => {
      const text = tool === 'plan' && !isError ? describePlan(plan) : output;
      const all = text.split('\n').filter((line) => line.trim());
      return (isError ? all.slice(0, SHOWN_LINES) : all).map(
        (line, index) => `  ${(index ? '' : tool).padEnd(10)} ${line}`,
      );
    });
    const head = `Step ${step}${agent === 'sub' ? ', sub-agent' : ''} (${describeUsage(usage)})`;
    say(
      printable([head, ...(thought ? [`  ${thought.replace(/\s+/g, ' ').slice(0, 300)}`] : []), ...lines].join('\n')),
    );
  },
};

/** The plan has been shown with its step. Where nobody can answer, that is all. */
export async function askAboutPlan(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Go on with this plan? [Y/n] ').catch(() => 'no');
  terminal.close();
  return /^(y(es)?)?$/i.test(answer.trim());
}

export function describeEnd({ status, summary, saved, steps, usage }: AgentResult, refused: string[]): string {
  const verdict = saved
    ? `${status === 'failed' ? 'FAILED: the agent could not prove all of it, and' : saved.isVerified ? 'VERIFIED:' : 'UNVERIFIED:'} saved ${shortPath(saved.file)}`
    : `NOT SAVED${status === 'failed' ? ': the agent could not prove it' : ''}`;
  return printable(
    [
      saved?.diff?.trimEnd(),
      summary + ((!saved && ADVICE[status]) || ''),
      refused.length > 0 &&
        `The browser was kept from ${refused.join(', ')}. If the app needs one, give --allow-origin.`,
      `${verdict} (${plural(steps, 'step')}, ${describeUsage(usage)})`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
}

function describeUsage({ inputTokens, outputTokens, cost }: Usage): string {
  return `${inputTokens} tokens in, ${outputTokens} out${cost === undefined ? '' : `, cost ${cost.toFixed(4)}`}`;
}
