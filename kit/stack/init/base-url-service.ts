import { schemeOf } from '../addresses.ts';
import { asMapping, type Mapping } from '../compose/merge.ts';
import { asLongPort } from '../compose/service-ports.ts';

/** Words that suggest that a browser opens the service, from the most to the least likely. */
const NAMES = [
  'proxy|nginx|caddy|traefik|gateway',
  '(store)?front(end)?|client|ui|www',
  'web(app|server|site)?',
  'app|site',
  'api|server|backend',
].map((words) => new RegExp(`(^|[^a-z])(${words})($|[^a-z])`, 'i'));
const WEB_PORTS = [80, 3000, 4200, 5173, 8000, 8080];

/** The service that a browser most likely opens, among services as they are written. */
export function guessBaseUrlService(services: Record<string, Mapping>): string | undefined {
  const needed = Object.values(services).flatMap(({ depends_on }) => Object.keys(asMapping(depends_on)));
  const portOf = (name: string): number | undefined => firstPortOf(services[name]?.ports);
  const criteria = [
    ...NAMES.map((pattern) => (name: string) => pattern.test(name)),
    (name: string) => Boolean(services[name]?.build),
    (name: string) => !needed.includes(name),
    (name: string) => WEB_PORTS.includes(portOf(name) ?? 0),
  ];
  let names = Object.keys(services).filter((name) => {
    const port = portOf(name);
    return port !== undefined && schemeOf(port) === 'http';
  });
  for (const criterion of criteria) if (names.some(criterion)) names = names.filter(criterion);
  return names[0];
}

/** The container's first TCP port, which becomes the service's URL. The result is NaN if a variable gives the port. */
function firstPortOf(ports: unknown): number | undefined {
  const all = (Array.isArray(ports) ? ports : []).map(asLongPort);
  const first = all.find(({ protocol }) => protocol !== 'udp' && protocol !== 'sctp');
  return first && Number.parseInt(String(first.target), 10);
}
