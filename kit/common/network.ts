import { connect } from 'node:net';

const CONNECT_MS = 5000;
/** The names of this machine, as `URL` normalises them. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[(::1?|::ffff:7f[\da-f]{2}:[\da-f]+)\])$/;

/** An HTTP or HTTPS address, such as a `URL`. */
type Address = Pick<URL, 'href'>;

/** Whether the URL names this machine. Only the name counts, because a DNS look-up would already leave the machine. */
export function isLocal({ href }: Address): boolean {
  return LOOPBACK.test(new URL(href).hostname);
}

export function httpPortOf({ href }: Address): number {
  const { port, protocol } = new URL(href);
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

/** The hosts to connect to. As in a browser, `localhost` means both loopback addresses, and no resolver is asked. */
export function hostsOf({ href }: Address): string[] {
  const { hostname } = new URL(href);
  return /(^|\.)localhost\.?$/.test(hostname) ? ['127.0.0.1', '::1'] : [hostname.replace(/^\[|\]$/g, '')];
}

/** Whether a TCP connection can be made. Nothing is sent, and an error means no. */
export function acceptsConnections(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, signal: AbortSignal.timeout(CONNECT_MS) });
    socket.on('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

export async function isListening(url: Address): Promise<boolean> {
  return (await Promise.all(hostsOf(url).map((host) => acceptsConnections(host, httpPortOf(url))))).includes(true);
}
