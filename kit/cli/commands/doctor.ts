import type { Command } from 'commander';
import colors from 'picocolors';
import { EXIT } from '../../common/index.ts';
import type { Finding } from '../../stack/index.ts';
import { configOption, example, jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';

const MARKS = { ok: colors.green('ok     '), warning: colors.yellow('warning'), problem: colors.red('problem') };

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check Node, browser, engine, config, ports and leftovers, and give the fix for each')
    .addOption(configOption())
    .addOption(jsonOption())
    .addHelpText('after', example('doctor'))
    .action(async (options) => {
      const { checkSetUp } = await import('../../stack/index.ts');
      const findings = await checkSetUp(options, (finding) => options.json || print(describe(finding)));
      const canRun = findings.every(({ status }) => status !== 'problem');
      if (options.json) printJson({ canRun, findings });
      process.exitCode = canRun ? EXIT.passed : EXIT.couldNotRun;
    });
}

function describe({ check, status, message, fix }: Finding): string {
  const lines = [...message.split('\n'), ...(fix ? [`Fix: ${fix}`] : [])];
  return `${MARKS[status]}  ${check.padEnd(10)}  ${lines.join(`\n${' '.repeat(21)}`)}`;
}
