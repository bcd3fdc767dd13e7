import type { Command } from 'commander';
import { exitWith, repeated } from '../flow/options.ts';
import { example, jsonOption, wholeNumber } from '../options.ts';
import { withBrowserOptions, withModelOptions } from './options.ts';

export function addAgentCommands(program: Command): void {
  withModelOptions(withFlowOptions(program.command('agent')))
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
    .action(async (task, options) => exitWith(await (await import('./agent.ts')).agent(task, options)));

  withFlowOptions(program.command('mcp'))
    .description("offer the agent's tools to a coding assistant, over MCP on standard input and output")
    .addHelpText('after', example('mcp --url http://localhost:3000 --secret PASSWORD'))
    .action(async (options) => {
      await (await import('./mcp.ts')).mcp(options);
      exitWith(0);
    });
}

function withFlowOptions(command: Command): Command {
  return withBrowserOptions(command)
    .option('--mapping <file>', 'default: flows/mapping.yml, or else the only one a folder deeper, if it exists')
    .option('--file <path>', 'one that may be uploaded; may be repeated', repeated)
    .option('--no-verify', 'save the flow without a clean replay, tagged @unverified');
}
