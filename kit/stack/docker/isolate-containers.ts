import { dirname } from 'node:path';
import type { ComposeModel } from '../compose/model.ts';
import { withOwnImages } from '../isolation/own-images.ts';
import { withOwnNetworks } from '../isolation/own-networks.ts';
import { withOwnVolumes } from '../isolation/own-volumes.ts';
import { withoutProxyRoutes } from '../isolation/proxy-routes.ts';
import { sharedNames } from '../isolation/shared.ts';
import type { StackPlan } from '../runtime.ts';
import { withRelayAliases } from '../traffic/relay-aliases.ts';

/** The plan's model, with networks, volumes, container names and images that belong to this stack alone. */
export function isolateContainers(plan: StackPlan): ComposeModel {
  const { id, name, model, buildOnly, declared, shared, relayed } = plan;
  const [composeFile] = plan.composeFiles;
  const networked = withOwnNetworks(model, id, sharedNames(shared.networks, declared.networks));
  const isolated = withOwnVolumes(networked, id, sharedNames(shared.volumes, declared.volumes), dirname(composeFile));
  const services = withOwnImages({ ...isolated.services, ...buildOnly }, composeFile, name, [
    String(declared.name),
    id,
  ]);
  return { ...isolated, services: withoutProxyRoutes(withRelayAliases(services, relayed)) };
}
