import { isDeepStrictEqual } from 'node:util';
import { portOf } from '../addresses.ts';
import { asMapping } from '../compose/merge.ts';
import { type ComposeModel, mapValues, type Services } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { HOST } from '../probes.ts';
import { type FoundAddress, isLoopback, type Redirect, redirectAddresses } from './find-addresses.ts';
import { changeContainerTexts, changeProcessTexts, changeVariables, type TextChange } from './service-texts.ts';

/* An address that names a published port would lead to the developer's own stack. It follows the port instead. */

export interface MovedPort {
  service: string;
  target: number;
  /** The host's ports by which the files may know it. */
  from: number[];
  published: number;
  /** Where tests reach it now, which may be at a relay. */
  to: number;
}

/** A container's names for the machine that it runs on. */
const GATEWAYS = ['host.docker.internal', 'gateway.docker.internal', 'host.containers.internal', '172.17.0.1'];
const FOR_OUTSIDERS = /public|external|advertis|published|browser|hmr_?client/i;
const FOR_A_BUNDLE = /^(VITE|REACT_APP|VUE_APP)_/;
const FOR_ITSELF =
  /internal|health|listen|bind|addr(ess)?\b|upstream|proxy_pass|aspnetcore|curl|wget|wait|fetch\(|\bnc |(^| )-[bS] /i;
const FOR_A_DEBUGGER = /xdebug|debugger|debugpy|debug[_-]?(host|client)/i;
const BROWSER_SCHEME = /^(http|ws)s?$/;

function movedTo(moves: MovedPort[], { host, port, context, scheme }: FoundAddress): MovedPort | undefined {
  if (host === undefined && !FOR_OUTSIDERS.test(context) && !FOR_A_BUNDLE.test(context)) return undefined;
  if (host === '0.0.0.0' && !scheme) return undefined;
  return moves.find(({ from }) => port && from.includes(port));
}

/** Tests open 127.0.0.1, and to a browser `localhost` is another origin. A name such as `app.localhost` stays. */
function onHost({ host = HOST }: FoundAddress, { to }: MovedPort): { host: string; port: number } {
  return { host: /^(localhost|\[::1\]|0\.0\.0\.0)$/i.test(host) ? HOST : host, port: to };
}

function fromTheHost(moves: MovedPort[]): TextChange {
  return redirectAddresses([], (found) => {
    const move = movedTo(moves, found);
    return move && onHost(found, move);
  });
}

/** For the variables that hooks and tests read. */
export function followInVariables(env: Record<string, string>, moves: MovedPort[]): Record<string, string> {
  return changeVariables(env, fromTheHost(moves)) as Record<string, string>;
}

export function followInProcesses(model: ComposeModel, moves: MovedPort[]): ComposeModel {
  return {
    ...model,
    services: mapValues(model.services, (service) => changeProcessTexts(service, fromTheHost(moves))),
  };
}

/** Throws for an address that leaves the stack for a server on the host, unless `outside` has its URL. */
export function followInContainers(model: ComposeModel, moves: MovedPort[], outside: string[]): ComposeModel {
  const changeFor = (name: string): TextChange =>
    redirectAddresses(gatewaysOf(model.services[name]), fromContainer(name, model.services, moves, outside));
  const services = mapValues(model.services, (service, name) => changeContainerTexts(service, changeFor(name)));
  const configs = mapValues(model.configs, (config, key) => {
    const uses = ({ configs: own }: ComposeService): boolean =>
      Array.isArray(own) && own.some(({ source }) => source === key);
    const [user] = Object.entries(services).find(([, service]) => uses(service)) ?? [];
    return user && config.content ? { ...config, content: changeFor(user).text(config.content, '') } : config;
  });
  return { ...model, services, configs };
}

/** An image that is built with one stack's address is of no use to another, or to the developer. */
export function withOwnBuilds(services: Services, declared: Services): Services {
  return mapValues(services, (service, name) =>
    isDeepStrictEqual(service.build?.args, declared[name]?.build?.args)
      ? service
      : { ...service, pull_policy: 'build' },
  );
}

function fromContainer(name: string, services: Services, moves: MovedPort[], outside: string[]): Redirect {
  const ownPorts = portsOnLoopback(name, services);
  return (found) => {
    const { host, port, scheme, context } = found;
    const move = movedTo(moves, found);
    if (host && !isLoopback(host)) {
      // The stack's ports are on the host's 127.0.0.1, which a container cannot reach.
      const own = move ?? moves.find(({ published }) => published === port);
      return own ? { host: own.service, port: own.target } : refuseOutside(name, found, outside);
    }
    if (!move) return undefined;
    const listener = ownPorts.get(port ?? 0);
    if (!listener || FOR_OUTSIDERS.test(context)) return onHost(found, move);
    // Here the address also means the container itself. It follows only if it is likely handed to a browser.
    const isHandedOut = scheme ? BROWSER_SCHEME.test(scheme) : !/PORT$/i.test(context);
    return listener === name && isHandedOut && host !== '0.0.0.0' && !FOR_ITSELF.test(context)
      ? onHost(found, move)
      : undefined;
  };
}

function refuseOutside(
  service: string,
  { host = '', port, scheme, context }: FoundAddress,
  outside: string[],
): undefined {
  const isListed = outside
    .map((url) => new URL(url))
    .some((url) => url.hostname === host.toLowerCase() && (!port || port === portOf(url)));
  // A debugger that the service calls back keeps no data.
  if (isListed || FOR_A_DEBUGGER.test(context)) return undefined;
  const url = port ? `${scheme ?? 'tcp'}://${host}:${port}` : `http://${host}`;
  throw new Error(
    `services.${service} calls ${port ? `${host}:${port}` : host}, a server on this machine that is no part of the stack. Tests would change its data. ` +
      `Make that server a service, or add '${url}' to outsideAddresses in the Soundstage config.`,
  );
}

/** The ports that a container finds on its own loopback, each with the service that listens there. */
function portsOnLoopback(name: string, services: Services): Map<number, string> {
  const holderOf = (one: string): string => /^service:(.+)/.exec(services[one]?.network_mode ?? '')?.[1] ?? one;
  const neighbours = Object.entries(services).filter(([other]) => holderOf(other) === holderOf(name));
  return new Map(
    neighbours.flatMap(([other, { ports, expose }]) => {
      const exposed = Array.isArray(expose) ? expose.map((port) => Number.parseInt(port, 10)) : [];
      return [...ports.map(({ target }) => target), ...exposed].map((port) => [port, other] as const);
    }),
  );
}

function gatewaysOf(service: ComposeService | undefined): string[] {
  const extra = Object.entries(asMapping(service?.extra_hosts)).filter(([, address]) => address === 'host-gateway');
  return [...GATEWAYS, ...extra.map(([host]) => host)];
}
