import type { PlaywrightTestConfig, Project } from '@playwright/test';
import { attempt } from '../../common/index.ts';
import { type SoundstageConfig, sharesWithHost, type Workflow, workflowsOf } from '../config.ts';
import { MOST_STACKS, stacksOf } from '../settings.ts';
import type { SetupRole } from '../supervisor/setup-projects.ts';
import { ALL_SPECS, FileFilter, matches, type Patterns, runsFile } from './file-filter.ts';
import { setupStack } from './run-setup-project.ts';
import type { WorkflowOption } from './workflow-option.ts';

/*
 * A workflow says which stack a spec runs on, and a project in which browser or as which user. A worker has one stack,
 * so a project whose specs belong to several workflows is split into projects of the same name.
 */

/** Ties the projects of a Playwright config to workflows, and adds one for each workflow whose specs have none. */
export function projectsOnStacks(config: SoundstageConfig, playwright: PlaywrightTestConfig): Project[] {
  const workflows = workflowsOf(config);
  const [first] = workflows as [Workflow];
  const takesAll = workflows.length === 1 && !first.testMatch;
  const own = playwright.projects;

  function onStack(project: Project, workflow: Workflow, role: SetupRole = { after: [] }): Project {
    // A bad setting is ignored here, because an error from the config would exit like a failed test.
    // The global set-up reports it.
    const given = attempt('reading E2E_STACKS', () => stacksOf(workflow));
    const stacks = given ?? (workflows.length > 1 ? 1 : undefined);
    const limits = [runsInOrder(role) ? 1 : stacks, project.workers].filter((limit) => typeof limit === 'number');
    const workers = limits.length > 0 ? Math.min(...limits) : undefined;
    const isFixed =
      given !== undefined || sharesWithHost(config) || runsInOrder(role) || typeof project.workers === 'string';
    const canGrowTo = isFixed ? undefined : Number(project.workers || MOST_STACKS);
    const option: WorkflowOption = { soundstage: { config, workflow, role, workers, canGrowTo } };
    return { ...project, workers: workers ?? project.workers, use: { ...project.use, ...option } };
  }
  const ignoring = (project: Project, more: Patterns): Project => ({
    ...project,
    testIgnore: [project.testIgnore ?? playwright.testIgnore ?? [], more].flat(),
  });
  const outsideWorkflows = (project: Project): Project => ignoring(project, workflows.flatMap(specsOf));

  if (!own) {
    if (!config.workflows?.length) return [onStack({}, first)];
    if (takesAll)
      return [
        onStack({ name: first.name, testMatch: [playwright.testMatch ?? ALL_SPECS, specsOf(first)].flat() }, first),
      ];
    const named = workflows.map((workflow) => onStack({ name: workflow.name, testMatch: specsOf(workflow) }, workflow));
    // A spec with a misspelt name would otherwise never run. Here it does, and is told that it has no stack.
    return [...named, outsideWorkflows({ name: 'no workflow' })];
  }

  const forSetups = workflows.find(({ name }) => name === setupStack()?.workflow) ?? first;
  const split = own.flatMap((project): Project[] => {
    const role = setupRoleOf(project, own);
    if (runsInOrder(role)) return [onStack(project, forSetups, role)];
    if (takesAll) return [onStack(project, first, role)];
    const parts = workflows.map((workflow) => {
      const others = new FileFilter(`not in ${workflow.name}`, (file) => !matches(file, specsOf(workflow)));
      return onStack(ignoring(project, others), workflow, role);
    });
    return [...parts, outsideWorkflows(project)];
  });
  const taken = new FileFilter('in another project', (file) => own.some((one) => runsFile(one, playwright, file)));
  const added = (config.workflows?.length ? workflows : [])
    .filter(({ name }) => !own.some((project) => project.name === name && setupRoleOf(project, own).is))
    .map((workflow) => onStack(ignoring({ name: workflow.name, testMatch: specsOf(workflow) }, taken), workflow));
  return [...split, ...added];
}

function specsOf({ name, testMatch }: Workflow): (string | RegExp)[] {
  return [testMatch ?? `${name}.?(*.)@(spec|test).?(c|m)[jt]s?(x)`].flat();
}

/** On one shared server, a project would find the data of every setup project that ran before it. So it does here. */
function setupRoleOf(project: Project, all: Project[]): SetupRole {
  const isSetup = ({ name }: Project): boolean => all.some(({ dependencies }) => dependencies?.includes(name ?? ''));
  const turn = isTeardown(project, all) ? Number.POSITIVE_INFINITY : turnOf(project, all);
  const earlier = all.filter((other) => isSetup(other) && turnOf(other, all) < turn);
  return {
    after: earlier.toSorted((a, b) => turnOf(a, all) - turnOf(b, all)).map(({ name = '' }) => name),
    is: isSetup(project) ? (project.name ?? '') : undefined,
    isTeardown: isTeardown(project, all),
  };
}

/** The tests of a setup or teardown project are steps, which run one after another on one stack. */
function runsInOrder(role: SetupRole): boolean {
  return role.is !== undefined || role.isTeardown === true;
}

function isTeardown({ name }: Project, all: Project[]): boolean {
  return all.some(({ teardown }) => teardown !== undefined && teardown === name);
}

/** The length of a project's longest chain of dependencies. Playwright reports a cycle itself. */
function turnOf({ dependencies = [] }: Project, all: Project[], depth = 0): number {
  const needed = depth > all.length ? [] : all.filter(({ name }) => dependencies.includes(name ?? ''));
  return Math.max(0, ...needed.map((other) => 1 + turnOf(other, all, depth + 1)));
}
