import type { Command } from 'commander';
import { configOption, example, jsonOption } from '../options.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check Node, browser, engine, config, ports and leftovers, and give the fix for each')
    .addOption(configOption())
    .addOption(jsonOption())
    .addHelpText('after', example('doctor'))
    .action(async (options) => {
      process.exitCode = await (await import('./doctor.ts')).doctor(options);
    });
}
