import { messageOf, shortPath } from '../../common/index.ts';
import { type ConfigOptions, findConfig, loadSoundstageConfig, rootOf } from '../config-file.ts';
import { type Finding, type Outcome, ok, problem, warning } from './finding.ts';
import { checkLeftovers } from './leftovers.ts';
import { checkBrowser, checkEngine, checkNode, checkPlaywright } from './machine.ts';
import { checkPorts, readWorkflows, type WishedPort } from './workflows.ts';

/** Checks whether this machine can run the project's stacks. `onFinding` gets each finding as soon as it is known. */
export async function checkSetUp(options: ConfigOptions, onFinding: (finding: Finding) => void): Promise<Finding[]> {
  const path = findConfig(options);
  const root = rootOf(path);
  const findings: Finding[] = [];

  /** Returns whether what depends on this check can be tried. Errors of the kit give their own next step. */
  async function check(name: Finding['check'], look: () => Promise<Outcome | Outcome[]> | Outcome): Promise<boolean> {
    const outcomes = [await (async () => look())().catch((error) => problem(messageOf(error)))].flat();
    for (const outcome of outcomes) {
      findings.push({ check: name, ...outcome });
      onFinding({ check: name, ...outcome });
    }
    return outcomes.every(({ status }) => status !== 'problem');
  }

  let wishes: WishedPort[] | undefined;
  async function checkConfig(): Promise<Outcome> {
    if (!path) return warning('There is no soundstage.config.ts here, which only stacks need.', 'npx soundstage init');
    const project = await loadSoundstageConfig(path);
    wishes = await readWorkflows(project);
    return ok(`${shortPath(path)}: ${project.config.workflows.map(({ name }) => name).join(', ')}`);
  }

  await check('node', () => checkNode());
  const hasPlaywright = await check('playwright', checkPlaywright);
  if (hasPlaywright) await check('browser', checkBrowser);
  if ((await check('engine', checkEngine)) && hasPlaywright) await check('config', checkConfig);
  await check('ports', async () => (wishes ? checkPorts(wishes, root) : []));
  await check('leftovers', () => checkLeftovers(root));
  return findings;
}
