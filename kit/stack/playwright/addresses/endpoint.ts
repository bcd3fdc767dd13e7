import { BlockList, isIP } from 'node:net';
import { portOf } from '../../addresses.ts';

/** A host and a port, such as `localhost:3000`. Every name of this machine's loopback is written `localhost`. */
export type Endpoint = `${string}:${number}`;

/** The host and port that a connection is redirected to. */
export interface Destination {
  host: string;
  port: number;
}

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('0.0.0.0');
loopback.addSubnet('::', 127, 'ipv6');

/** The names of loopback, as patterns for Chromium's `--host-resolver-rules`. */
const LOOPBACK_PATTERNS = [
  ...['localhost', '*.localhost'].flatMap((name) => [name, `${name}.`]),
  ...['127.*', '0.0.0.0', '[::]', '[::1]', '[::ffff:7f*]', '[::ffff:0:0]'],
];

export function endpointAt(host: string, port: number): Endpoint {
  const name = host.toLowerCase().replace(/^\[|[\].]$/g, '');
  const family = isIP(name);
  const isLoopback = family ? loopback.check(name, family === 6 ? 'ipv6' : 'ipv4') : /(^|\.)localhost$/.test(name);
  return `${isLoopback ? 'localhost' : name}:${port}`;
}

/** The endpoint of a URL, or undefined if the value is no URL with a host and a known port. */
export function endpointOf(value: unknown): Endpoint | undefined {
  if (typeof value !== 'string' || !URL.canParse(value)) return undefined;
  const url = new URL(value);
  const port = portOf(url);
  return url.hostname && port ? endpointAt(url.hostname, port) : undefined;
}

export function hostAndPortOf(endpoint: Endpoint): { host: string; port: number } {
  const colon = endpoint.lastIndexOf(':');
  return { host: endpoint.slice(0, colon), port: Number(endpoint.slice(colon + 1)) };
}

export function chromiumPatternsOf(endpoint: Endpoint): string[] {
  const { host, port } = hostAndPortOf(endpoint);
  const hosts = host === 'localhost' ? LOOPBACK_PATTERNS : isIP(host) === 6 ? [`[${host}]`] : [host, `${host}.`];
  return hosts.map((pattern) => `${pattern}:${port}`);
}

/** The scheme, host and port of a URL. Unlike `URL.origin`, it works for every scheme. */
export function originOf(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/** Replaces a URL's origin. No trailing slash is added, because tests append paths to the result. */
export function withOrigin(url: string, origin: string): string {
  const { protocol, host } = new URL(origin);
  return url.trim().replace(/^[^/]*\/\/([^/?#]*@)?[^/?#]*/, (_, user = '') => `${protocol}//${user}${host}`);
}
