import type { ComposeModel } from '../compose/model.ts';
import { findInseparable } from '../isolation/inseparable.ts';
import type { Shared } from '../isolation/shared.ts';
import type { Runtime } from '../runtime.ts';
import { dockerComposeReader } from './compose-reader.ts';
import { DockerDeployment } from './docker-deployment.ts';
import { imageIds } from './image-ids.ts';

/** Runs a Compose file on Docker, through testcontainers. */
export const dockerRuntime: Runtime = {
  inContainers: true,
  reader: dockerComposeReader,
  check({ services }: ComposeModel, shared: Shared): void {
    const problems = findInseparable(services, shared.folders);
    if (problems.length > 0) throw new Error(problems.join('\n'));
  },
  deploy: (plan, events) => new DockerDeployment(plan, events),
  imageIds,
};
