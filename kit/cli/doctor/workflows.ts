import { tmpdir } from 'node:os';
import { chooseRuntime, loadRuntime } from '../../stack/choose-runtime.ts';
import { shortPath } from '../../stack/compose/text-file.ts';
import { describeStack } from '../../stack/describe-run.ts';
import { isFree } from '../../stack/ports.ts';
import { StackPlanner } from '../../stack/supervisor/stack-planner.ts';
import { keptRuns } from '../by-hand/kept-runs.ts';
import type { Project } from '../project.ts';
import { type Outcome, ok, problem, warning } from './finding.ts';

export interface WishedPort {
  workflow: string;
  service: string;
  port: number;
  /** Its variable, unless it stands in the Compose file itself. */
  variable?: string;
  envFile?: string;
}

/** Reads every workflow as a run would, which throws on a fault, and returns the ports that they ask for. */
export async function readWorkflows({ config, root }: Project): Promise<WishedPort[]> {
  const runtime = await loadRuntime(chooseRuntime());
  return config.workflows.flatMap((one) => {
    const description = describeStack({ config, workflow: one }, root);
    const { workflow, env, envFile } = description;
    const planner = new StackPlanner(description, runtime, tmpdir());
    const ports = Object.fromEntries(planner.portVariables.map((name) => [name, env[name] || '0']));
    return Object.entries(planner.plan('doctor', workflow, ports).services).flatMap(([service, { ports: own }]) =>
      own.flatMap(({ published: port }) => {
        const variable = Object.keys(ports).find((name) => Number(ports[name]) === port);
        return port ? [{ workflow, service, port, variable, envFile }] : [];
      }),
    );
  });
}

export async function checkPorts(wishes: WishedPort[], root: string): Promise<Outcome[]> {
  const taken: WishedPort[] = [];
  for (const wish of wishes) if (!(await isFree(wish.port))) taken.push(wish);

  const fixed = wishes.flatMap((wish) => {
    const { workflow, service, port, variable } = wish;
    const rival = wishes.find((other) => other.port === port && other.workflow !== workflow);
    if (variable || !(rival || taken.includes(wish))) return [];
    const why = rival ? `${rival.workflow} needs it too` : 'is taken';
    const fix = `In the Compose file, write \${${service.toUpperCase().replace(/\W/g, '_')}_PORT} in its place.`;
    return [problem(`${workflow}: port ${port} of ${service} is fixed, and ${why}.`, fix)];
  });

  const movable = [...new Set(taken.map(({ workflow }) => workflow))].flatMap((workflow) => {
    const own = taken.filter((wish) => wish.workflow === workflow && wish.variable);
    if (!own[0]) return [];
    const place = own[0].envFile ? shortPath(own[0].envFile) : 'the config';
    const [holder, fix] =
      keptRuns(root, workflow).length > 0
        ? ['its stack that is up', `npx soundstage down ${workflow}`]
        : ['another program', `Change ${own.map(({ variable }) => variable).join(', ')} in ${place}.`];
    return [
      warning(
        `${workflow}: ${holder} has port ${own.map(({ port }) => port).join(', ')}, so a run moves to other ports.`,
        fix,
      ),
    ];
  });

  if (fixed.length + movable.length > 0) return [...fixed, ...movable];
  return [
    ok(wishes.length > 0 ? `All that the workflows name are free (${wishes.length}).` : 'Each run picks free ones.'),
  ];
}
