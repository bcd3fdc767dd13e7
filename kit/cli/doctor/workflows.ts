import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { chooseRuntime, loadRuntime } from '../../stack/choose-runtime.ts';
import { readServiceEnv } from '../../stack/compose/compose-env.ts';
import { shortPath } from '../../stack/compose/text-file.ts';
import { describeStack } from '../../stack/describe-run.ts';
import { obstacleAt, type PortObstacle } from '../../stack/ports.ts';
import { acceptsConnections } from '../../stack/probes.ts';
import type { RuntimeName } from '../../stack/runtime.ts';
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
  runtime: RuntimeName;
}

/** Reads every workflow as a run would, which throws on a fault, and returns the ports that they ask for. */
export async function readWorkflows({ config, root }: Project): Promise<WishedPort[]> {
  const runtime = chooseRuntime();
  const loaded = await loadRuntime(runtime);
  return config.workflows.flatMap((one) => {
    const description = describeStack({ config, workflow: one }, root);
    const { workflow, env, envFile } = description;
    const planner = new StackPlanner(description, loaded, tmpdir());
    const ports = Object.fromEntries(planner.portVariables.map((name) => [name, env[name] || '0']));
    const { services, composeFiles, variables } = planner.plan('doctor', workflow, ports);
    for (const service of Object.values(services)) {
      // With a base in another folder, only Compose knows where its paths start.
      if (!service.extends) readServiceEnv(service, dirname(composeFiles[0]), variables);
    }
    return Object.entries(services).flatMap(([service, { ports: own }]) =>
      own.flatMap(({ published: port }) => {
        const variable = Object.keys(ports).find((name) => Number(ports[name]) === port);
        return port ? [{ workflow, service, port, variable, envFile, runtime }] : [];
      }),
    );
  });
}

async function obstacleTo({ port, variable, runtime }: WishedPort): Promise<PortObstacle | undefined> {
  const obstacle = await obstacleAt(port);
  if (obstacle !== 'not allowed for this user' || variable || runtime === 'process') return obstacle;
  // It is Docker's engine that listens there, and not this user.
  return (await acceptsConnections(port)) ? 'taken' : undefined;
}

export async function checkPorts(wishes: WishedPort[], root: string): Promise<Outcome[]> {
  const obstacles = new Map<WishedPort, PortObstacle | undefined>();
  for (const wish of wishes) obstacles.set(wish, await obstacleTo(wish));
  const taken = wishes.filter((wish) => obstacles.get(wish) === 'taken');

  const fixed = wishes.flatMap((wish) => {
    const { workflow, service, port, variable } = wish;
    const rival = wishes.find((other) => other.port === port && other.workflow !== workflow);
    if (variable || !(rival || obstacles.get(wish))) return [];
    const why = rival ? `${rival.workflow} needs it too` : `is ${obstacles.get(wish)}`;
    const fix = `In the Compose file, write \${${service.toUpperCase().replace(/\W/g, '_')}_PORT} in its place.`;
    return [problem(`${workflow}: port ${port} of ${service} is fixed, and ${why}.`, fix)];
  });

  const movable = [...new Set(taken.map(({ workflow }) => workflow))].flatMap((workflow) => {
    const own = taken.filter((wish) => wish.workflow === workflow && wish.variable);
    if (!own[0]) return [];
    const [holder, fix] =
      keptRuns(root, workflow).length > 0
        ? ['its stack that is up', `npx soundstage down ${workflow}`]
        : ['another program', `Change ${own.map(({ variable }) => variable).join(', ')} in ${placeOf(own[0])}.`];
    return [
      warning(
        `${workflow}: ${holder} has port ${own.map(({ port }) => port).join(', ')}, so a run moves to other ports.`,
        fix,
      ),
    ];
  });

  const forbidden = wishes
    .filter((wish) => wish.variable && obstacles.get(wish) === 'not allowed for this user')
    .map((wish) =>
      warning(
        `${wish.workflow}: port ${wish.port} is not allowed for this user, so a run moves to other ports.`,
        `Change ${wish.variable} in ${placeOf(wish)}.`,
      ),
    );

  const faults = [...fixed, ...movable, ...forbidden];
  if (faults.length > 0) return faults;
  return [
    ok(wishes.length > 0 ? `All that the workflows name are free (${wishes.length}).` : 'Each run picks free ones.'),
  ];
}

function placeOf({ envFile }: WishedPort): string {
  return envFile ? shortPath(envFile) : 'the config';
}
