import { Document, type Node } from 'yaml';
import { asMapping, type Mapping } from '../compose/merge.ts';
import type { WrittenModel } from '../compose/written-model.ts';

const HEADER = ' Laid over your Compose file, for tests only. These are guesses, so change what is wrong.';
const JOB_NAME = /(^|[-_.])(migrat\w*|seed\w*|init|setup|bootstrap|create-?_?buckets?)($|[-_.])/i;

/** An override file with what only a person can confirm, or undefined if there is nothing to suggest. */
export function suggestedOverride({ services }: WrittenModel): string | undefined {
  const document = new Document({ services: {} });
  document.commentBefore = HEADER;
  let isEmpty = true;
  const suggest = (service: string, key: string, value: unknown, why: string): void => {
    const node: Node = document.createNode(value);
    node.comment = ` ${why}`;
    document.setIn(['services', service, key], node);
    isEmpty = false;
  };

  const someRestart = Object.values(services).some((service) => restartsOf(service) === true);
  for (const [name, service] of Object.entries(services)) {
    const mayBeJob = !service.ports && !service.healthcheck && service['x-one-off'] === undefined;
    if (mayBeJob && (JOB_NAME.test(name) || (someRestart && restartsOf(service) === false)))
      suggest(name, 'x-one-off', true, 'It looks like a job, so tests wait for its end. Remove this if it stays up.');
    if (service.build && service.image && service.pull_policy !== 'build')
      suggest(name, 'pull_policy', 'build', "Each run builds today's sources, and leaves your image alone.");
  }
  return isEmpty ? undefined : document.toString({ lineWidth: 0 });
}

/** Whether a service has a restart policy, in either spelling. Undefined if the file does not say. */
function restartsOf({ restart, deploy }: Mapping): boolean | undefined {
  const policy = asMapping(asMapping(deploy).restart_policy).condition ?? restart;
  return policy === undefined ? undefined : !['no', 'none'].includes(String(policy));
}
