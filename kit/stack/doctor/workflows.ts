import { tmpdir } from 'node:os';
import { shortPath } from '../../common/index.ts';
import { findRuntime, loadRuntime } from '../choose-runtime.ts';
import { tcpPortsOf } from '../compose/service-ports.ts';
import type { LoadedConfig } from '../config-file.ts';
import { obstacleAt, PortClaims, type PortObstacle } from '../ports.ts';
import { keptRuns } from '../runs/kept-runs.ts';
import type { Runtime } from '../runtime.ts';
import { namesOf, readDeclaredStack } from '../supervisor/declared-stack.ts';
import { describeStack } from '../supervisor/describe-run.ts';
import type { StackDescription } from '../supervisor/protocol.ts';
import { planStack } from '../supervisor/stack-planner.ts';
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
export async function readWorkflows({ config, root }: LoadedConfig): Promise<WishedPort[]> {
  const runtime = await loadRuntime(findRuntime().name);
  const descriptions = config.workflows.map((workflow) => describeStack({ config, workflow }, root));
  return (await Promise.all(descriptions.map((description) => readWorkflow(description, runtime)))).flat();
}

async function readWorkflow(description: StackDescription, runtime: Runtime): Promise<WishedPort[]> {
  const { workflow, env, envFile } = description;
  const declared = await readDeclaredStack(description, runtime, tmpdir());
  const { managedVariables, model } = declared;
  const wished = managedVariables
    .filter(({ name }, index) => Number(env[name]) && managedVariables.findIndex((one) => one.name === name) === index)
    .map(({ name: variable, service }) => ({ workflow, service, port: Number(env[variable]), variable, envFile }));

  if (runtime.inContainers) {
    const claims = new PortClaims();
    const { values: ports } = await claims.forVariables(namesOf(managedVariables), {});
    const plan = planStack({
      description,
      declared,
      runtime,
      id: 'doctor',
      name: workflow,
      dir: tmpdir(),
      claims,
      ports,
    });
    await plan.finally(() => claims.release());
    return wished;
  }
  // A process cannot be moved from a port that the file spells out.
  const fixed = Object.entries(model.services).flatMap(([service, settings]) =>
    tcpPortsOf(settings)
      .filter(
        ({ target }) => !managedVariables.some((one) => one.service === service && (one.target ?? target) === target),
      )
      .map(({ target, published = target }) => ({ workflow, service, port: published })),
  );
  return [...wished, ...fixed];
}

export async function checkPorts(wishes: WishedPort[], root: string): Promise<Outcome[]> {
  const obstacles = new Map<WishedPort, PortObstacle | undefined>();
  for (const wish of wishes) obstacles.set(wish, await obstacleAt(wish.port));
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
