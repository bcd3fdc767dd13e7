import { checkDependencies } from '../compose/dependencies.ts';
import { mapValues, type Services } from '../compose/model.ts';
import { type ComposeService, replicasOf } from '../compose/service.ts';

/** The services that get a container or a process, each with its restart policy off, so that a crash fails the test. */
export function servicesToRun(services: Services): Services {
  const isScaledAway = (name: string): boolean =>
    Object.hasOwn(services, name) && !replicasOf(services[name] as ComposeService);
  const without = <T>(record: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(record).filter(([name]) => !isScaledAway(name)));
  const running = mapValues(without(services), (service) => ({
    ...withoutRestarts(service),
    depends_on: without(service.depends_on),
  }));
  if (Object.keys(running).length === 0) throw new Error('no service is enabled.');
  return checkDependencies(running);
}

/** The services that have no replicas but build an image, which others may use. Only their build settings are kept. */
export function buildOnlyServices(services: Services): Services {
  const builders = Object.entries(services).filter(([, service]) => service.build && replicasOf(service) === 0);
  return mapValues(Object.fromEntries(builders), ({ image, build, pull_policy, platform }) => ({
    ...{ image, build, pull_policy, platform },
    ...{ scale: 0, network_mode: 'none', ports: [], environment: {}, depends_on: {} },
  }));
}

function withoutRestarts({ restart, deploy: allOfDeploy, ...service }: ComposeService): ComposeService {
  const { restart_policy: policy, ...deploy } = allOfDeploy ?? {};
  const written = policy ? (policy.condition ?? 'any') : (restart ?? 'no');
  return {
    ...service,
    ...(Object.keys(deploy).length > 0 && { deploy }),
    ...(!['no', 'none', 'false'].includes(written) && { 'x-restart': written }),
  };
}
