/* Refuses a Node that cannot build the project, before loading what it might not parse. Node 12 can parse this file. */

import { buildProblemOf } from './setup/node-version.mjs';

// npm calls `prepare` also when it installs the kit from git, and the kit alone runs on more versions.
const problem = buildProblemOf(process.versions.node, process.argv[2] === 'prepare' ? 'kit' : 'project');
if (problem) {
  console.error(problem);
  process.exitCode = 2;
} else {
  void import('./commands.mjs');
}
