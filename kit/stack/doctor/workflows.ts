import { tmpdir } from 'node:os';
import { shortPath } from '../../common/index.ts';
import { findRuntime, loadRuntime } from '../choose-runtime.ts';
import { tcpPortsOf } from '../compose/service-ports.ts';
import { workflowsOf } from '../config.ts';
import type { LoadedConfig } from '../config-file.ts';
import { suggestedPortVariable } from '../isolation/port-variables.ts';
import { obstacleAt, PortClaims, type PortObstacle } from '../ports.ts';
import { keptRuns, upRuns } from '../runs/kept-runs.ts';
import type { Runtime } from '../runtime.ts';
import { namesOf, readDeclaredStack } from '../supervisor/declared-stack.ts';
import { describeStack } from '../supervisor/describe-run.ts';
import type { StackDescription } from '../supervisor/protocol.ts';
import { planStack } from '../supervisor/stack-planner.ts';
import { type CheckResult, ok, problem, warning } from './finding.ts';

export interface RequestedPort {
  workflow: string;
  service: string;
  port: number;
  /** The variable that gives the port, unless the Compose file has the number itself. */
  variable?: string;
  envFile?: string;
}

/** Reads every workflow as a run would, which throws on a fault, and returns the ports that they ask for. */
export async function readWorkflows({ config, root }: LoadedConfig): Promise<RequestedPort[]> {
  const runtime = await loadRuntime(findRuntime().name);
  const descriptions = workflowsOf(config).map((workflow) => describeStack({ config, workflow }, root));
  return (await Promise.all(descriptions.map((description) => readWorkflow(description, runtime)))).flat();
}

async function readWorkflow(description: StackDescription, runtime: Runtime): Promise<RequestedPort[]> {
  const { workflow, env, envFile } = description;
  const declared = await readDeclaredStack(description, runtime, tmpdir());
  const { managedVariables, model } = declared;
  const requested = managedVariables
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
    return requested;
  }
  // A process cannot be moved from a port that the file spells out, unless it is a stand-in with a port variable.
  const fixed = Object.entries(model.services).flatMap(([service, settings]) =>
    tcpPortsOf(settings)
      .filter(
        ({ target }) =>
          !managedVariables.some(
            (one) => one.service === service && (settings['x-mock'] || (one.target ?? target) === target),
          ),
      )
      .map(({ target, published = target }) => ({ workflow, service, port: published })),
  );
  return [...requested, ...fixed];
}

export async function checkPorts(requests: RequestedPort[], root: string): Promise<CheckResult[]> {
  const obstacles = new Map<RequestedPort, PortObstacle | undefined>();
  for (const request of requests) obstacles.set(request, await obstacleAt(request.port));
  const taken = requests.filter((request) => obstacles.get(request) === 'taken');

  const fixed = requests.flatMap((request) => {
    const { workflow, service, port, variable } = request;
    const sharer = requests.find((other) => other.port === port && other.workflow !== workflow);
    if (variable || !(sharer || obstacles.get(request))) return [];
    const why = sharer ? `${sharer.workflow} needs it too` : `is ${obstacles.get(request)}`;
    const fix = `In the Compose file, write \${${suggestedPortVariable(service)}} in its place.`;
    return [problem(`${workflow}: port ${port} of ${service} is fixed, and ${why}.`, fix)];
  });

  const movable = [...new Set(taken.map(({ workflow }) => workflow))].flatMap((workflow) => {
    const own = taken.filter((request) => request.workflow === workflow && request.variable);
    // A run uses the stack that has these ports.
    if (!own[0] || upRuns(root, workflow).length > 0) return [];
    const [holder, fix] =
      keptRuns(root, workflow).length > 0
        ? ['its stack that is up', `npx soundstage down ${workflow}`]
        : ['another program', `Change ${own.map(({ variable }) => variable).join(', ')} in ${fileOf(own[0])}.`];
    return [
      warning(
        `${workflow}: ${holder} has port ${own.map(({ port }) => port).join(', ')}, so a run moves to other ports.`,
        fix,
      ),
    ];
  });

  const forbidden = requests
    .filter((request) => request.variable && obstacles.get(request) === 'not allowed for this user')
    .map((request) =>
      warning(
        `${request.workflow}: port ${request.port} is not allowed for this user, so a run moves to other ports.`,
        `Change ${request.variable} in ${fileOf(request)}.`,
      ),
    );

  const faults = [...fixed, ...movable, ...forbidden];
  if (faults.length > 0) return faults;
  return [
    ok(
      requests.length > 0 ? `All that the workflows name are free (${requests.length}).` : 'Each run picks free ones.',
    ),
  ];
}

function fileOf({ envFile }: RequestedPort): string {
  return envFile ? shortPath(envFile) : 'the config';
}
