import { constants } from 'node:os';
import type { ComposeService } from '../compose/service.ts';
import { obstacleAt } from '../ports.ts';
import type { CreatedService, Deployment, Runtime, ServiceEvents, StackPlan } from '../runtime.ts';
import { ProcessService, stopSignalOf } from './process-service.ts';

const HONOURED_KEYS = ['environment', 'env_file', 'ports', 'profiles', 'depends_on', 'stop_signal'];

/** These describe the container. `x-process` takes their place. */
const CONTAINER_KEYS = [
  ...['image', 'build', 'pull_policy', 'platform', 'command', 'entrypoint', 'working_dir', 'healthcheck', 'expose'],
  ...['user', 'init', 'tmpfs', 'ulimits', 'read_only', 'cap_add', 'cap_drop', 'security_opt', 'labels'],
  ...['container_name', 'hostname', 'logging', 'shm_size', 'stdin_open', 'tty', 'stop_grace_period', 'develop'],
];

/** Runs the services of a Compose file as child processes, from their `x-process` blocks. */
export const processRuntime: Runtime = {
  changesNetwork: false,

  check(services: Record<string, ComposeService>, hasIncludes: boolean): void {
    if (process.platform === 'win32') throw new Error('the process runtime needs Linux or macOS. Use Docker.');
    if (hasIncludes) throw new Error('the process runtime cannot honour include. Use overrideFiles, or Docker.');
    for (const [name, service] of Object.entries(services)) checkService(name, service);
  },

  deploy(plan: StackPlan, events: ServiceEvents): Deployment {
    const services = Object.keys(plan.services).map((name) => new ProcessService(name, plan, events));
    return {
      prepare: async () => {},
      async create(): Promise<Record<string, CreatedService>> {
        // Whatever holds a port would answer the health check in place of the service.
        for (const service of services) {
          for (const { published } of service.info().ports) {
            const obstacle = await obstacleAt(published);
            if (obstacle) throw new Error(`port ${published} of ${service.name} is ${obstacle}.`);
          }
        }
        return Object.fromEntries(services.map((service) => [service.name, service]));
      },
      async down(): Promise<void> {
        await Promise.all(services.map((service) => service.remove()));
      },
    };
  },
};

function checkService(name: string, service: ComposeService): void {
  const block = service['x-process'];
  if (!block)
    throw new Error(
      `services.${name} has no x-process block, which the process runtime needs. Add one, or use Docker.`,
    );
  const known = [...HONOURED_KEYS, ...CONTAINER_KEYS, ...(block.ignore ?? [])];
  if (service.restart === 'no') known.push('restart');
  const keys = Object.keys(service).filter((key) => !key.startsWith('x-') && !known.includes(key));
  if (keys.length > 0) {
    throw new Error(
      `the process runtime cannot honour ${keys.map((key) => `services.${name}.${key}`).join(', ')}. Use Docker, or ` +
        `if the command does without, add "ignore: [${keys.join(', ')}]" to the x-process block.`,
    );
  }
  if (!(stopSignalOf(service) in constants.signals))
    throw new Error(
      `services.${name}.stop_signal: "${service.stop_signal}" is no signal. Give a name, such as SIGINT.`,
    );
}
