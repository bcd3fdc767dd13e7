import { Console } from 'node:console';
import type { Command } from 'commander';
import type { AuthoringOptions, RunAgentOptions } from '../../agent/index.ts';
import { EXIT } from '../../common/index.ts';
import { example, jsonOption, wholeNumber } from '../options.ts';
import { exitWith, say } from '../output.ts';
import { repeated, withBrowserOptions, withModelOptions } from './app-options.ts';

export function addAgentCommands(program: Command): void {
  withModelOptions(withAuthoringOptions(program.command('agent')))
    .description('have a model prove a test in a browser, and save it as a flow')
    .argument('[task]', 'the test, in plain words')
    .option('--from <file>', 'take acceptance criteria from a text or Markdown file')
    .option('--from-pr <number>', 'take them from a pull request, through gh', wholeNumber(999_999_999))
    .option('-y, --yes', 'go on after the plan without asking')
    .option('--fix <flow>', 'try to fix a flow that "flow verify" cannot repair')
    .option('--out <file>', 'default: beside the mapping, named after the test')
    .option('--max-steps <number>', 'answers of the model (default: 20)', wholeNumber(200))
    .addOption(jsonOption())
    .addHelpText('after', example('agent "Search for cable, and see it listed" --url http://localhost:3000'))
    .action(agent);

  withAuthoringOptions(program.command('mcp'))
    .description("offer the agent's tools to a coding assistant, over MCP on standard input and output")
    .addHelpText('after', example('mcp --url http://localhost:3000 --secret PASSWORD'))
    .action(mcp);
}

function withAuthoringOptions(command: Command): Command {
  return withBrowserOptions(command)
    .option('--mapping <file>', 'default: flows/mapping.yml, or else the only one a folder deeper, if it exists')
    .option('--file <path>', 'one that may be uploaded; may be repeated', repeated)
    .option('--no-verify', 'save the flow without a clean replay, tagged @unverified');
}

async function agent(
  task: string | undefined,
  flags: RunAgentOptions & { yes?: boolean; json?: boolean },
): Promise<void> {
  const { runAgent } = await import('../../agent/index.ts');
  const { askAboutPlan, printOutcome, printStep } = await import('../print/agent.ts');
  const approvePlan = flags.yes ? async () => true : askAboutPlan;
  const outcome = await runAgent(task, { ...flags, approvePlan, onProgress: say, onStepComplete: printStep });
  printOutcome(outcome, flags.json);
  if (outcome.status === 'saved' || outcome.status === 'not-needed') exitWith(EXIT.passed);
  else exitWith(outcome.status === 'failed' ? EXIT.testFailed : EXIT.couldNotRun);
}

async function mcp(flags: AuthoringOptions): Promise<void> {
  // The console goes to standard error, since a hook's console.log would break the protocol.
  Object.assign(console, new Console(process.stderr));
  const { serveMcp } = await import('../../agent/index.ts');
  await serveMcp({ ...flags, onProgress: say });
  exitWith(EXIT.passed);
}
