import { mapValues, type Services } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { directNameOf, relayOf } from './relays.ts';

/**
 * Containers find each other by name, so a relay takes over all names of its service. Compose gives a container its
 * service's name in any case, which is why the service itself gets another.
 */
export function withRelayAliases(services: Services, relayed: string[]): Services {
  const result = mapValues(services, (service) => withReferences(service, relayed));
  for (const name of relayed) {
    const { networks = {}, hostname, extra_hosts = [], ...service } = result[name] as ComposeService;
    const relay = result[relayOf(name)] as ComposeService;
    relay.networks = mapValues(networks, (settings) => ({ aliases: [name, ...(settings?.aliases ?? [])] }));
    delete result[name];
    result[directNameOf(name)] = {
      ...service,
      hostname: hostname === name ? undefined : hostname,
      networks: mapValues(networks, (settings) => ({ ...settings, aliases: [] })),
      // The service's calls to itself do not pass through the relay.
      extra_hosts: [extra_hosts, `${name}=127.0.0.1`].flat(),
    };
  }
  return result;
}

function withReferences(service: ComposeService, relayed: string[]): ComposeService {
  const direct = (reference: string): string =>
    reference.replace(/(?<=^|^service:)(?!service:)[^:]+/, (name) =>
      relayed.includes(name) ? directNameOf(name) : name,
    );
  const result = { ...service };
  for (const key of ['network_mode', 'pid', 'ipc'] as const) {
    const reference = service[key];
    if (typeof reference === 'string' && reference.startsWith('service:')) result[key] = direct(reference);
  }
  result.volumes_from &&= result.volumes_from.map(direct);
  result.links &&= result.links.map((link) => {
    const [name = '', alias = name] = link.split(':');
    return relayed.includes(name) ? `${relayOf(name)}:${alias}` : link;
  });
  return result;
}
