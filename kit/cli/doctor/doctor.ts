import colors from 'picocolors';
import { EXIT, messageOf, shortPath } from '../../common/index.ts';
import { print, printJson } from '../output.ts';
import { findConfig, loadProject, type ProjectOptions, rootOf } from '../project.ts';
import { type Finding, type Outcome, ok, problem, warning } from './finding.ts';
import { checkLeftovers } from './leftovers.ts';
import { checkBrowser, checkEngine, checkNode, checkPlaywright } from './machine.ts';
import { checkPorts, readWorkflows, type WishedPort } from './workflows.ts';

const MARKS = { ok: colors.green('ok     '), warning: colors.yellow('warning'), problem: colors.red('problem') };

export async function doctor({ json, ...options }: ProjectOptions & { json?: boolean }): Promise<number> {
  const path = findConfig(options);
  const root = rootOf(path);
  const findings: Finding[] = [];

  /** Returns whether what depends on this check can be tried. Errors of the kit give their own next step. */
  async function check(name: Finding['check'], look: () => Promise<Outcome | Outcome[]> | Outcome): Promise<boolean> {
    const outcomes = [await (async () => look())().catch((error) => problem(messageOf(error)))].flat();
    for (const outcome of outcomes) {
      findings.push({ check: name, ...outcome });
      if (!json) print(describe({ check: name, ...outcome }));
    }
    return outcomes.every(({ status }) => status !== 'problem');
  }

  let wishes: WishedPort[] | undefined;
  async function checkConfig(): Promise<Outcome> {
    if (!path) return warning('There is no soundstage.config.ts here, which only stacks need.', 'npx soundstage init');
    const project = await loadProject(path);
    wishes = await readWorkflows(project);
    return ok(`${shortPath(path)}: ${project.config.workflows.map(({ name }) => name).join(', ')}`);
  }

  await check('node', () => checkNode());
  const hasPlaywright = await check('playwright', checkPlaywright);
  if (hasPlaywright) await check('browser', checkBrowser);
  if ((await check('engine', checkEngine)) && hasPlaywright) await check('config', checkConfig);
  await check('ports', async () => (wishes ? checkPorts(wishes, root) : []));
  await check('leftovers', () => checkLeftovers(root));

  const canRun = findings.every(({ status }) => status !== 'problem');
  if (json) printJson({ canRun, findings });
  return canRun ? EXIT.passed : EXIT.couldNotRun;
}

function describe({ check, status, message, fix }: Finding): string {
  const lines = [...message.split('\n'), ...(fix ? [`Fix: ${fix}`] : [])];
  return `${MARKS[status]}  ${check.padEnd(10)}  ${lines.join(`\n${' '.repeat(21)}`)}`;
}
