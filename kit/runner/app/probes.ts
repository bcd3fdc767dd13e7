import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { connect } from 'node:net';
import { type AppUrl, portOf } from './url.ts';

const CONNECT_MS = 5000;
/** What a proxy says while the app behind it is still starting. */
const NOT_YET = [502, 503, 504];

export async function isListening(url: AppUrl): Promise<boolean> {
  const tryHost = (host: string): Promise<boolean> =>
    new Promise((resolve) => {
      const socket = connect({ host, port: portOf(url), signal: AbortSignal.timeout(CONNECT_MS) });
      socket.on('error', () => resolve(false));
      socket.once('connect', () => {
        socket.destroy();
        resolve(true);
      });
    });
  return (await Promise.all(hostsOf(url).map(tryHost))).includes(true);
}

/** A redirect is an answer, and is not followed. An error page or a bad certificate is for the tests to find. */
export async function answers(url: AppUrl, signal: AbortSignal): Promise<boolean> {
  const { protocol, host, pathname } = new URL(url.href);
  const request = protocol === 'https:' ? secureRequest : plainRequest;
  const tryHost = (hostname: string): Promise<boolean> =>
    new Promise((resolve) => {
      const target = { hostname, port: portOf(url), path: pathname, headers: { host } };
      request({ ...target, signal, agent: false, rejectUnauthorized: false }, (response) => {
        response.destroy();
        resolve(!NOT_YET.includes(response.statusCode ?? 0));
      })
        .on('error', () => resolve(false))
        .end();
    });
  return (await Promise.all(hostsOf(url).map(tryHost))).includes(true);
}

/** Like a browser, it takes `localhost` for both loopback addresses, and asks no resolver. */
function hostsOf({ href }: AppUrl): string[] {
  const { hostname } = new URL(href);
  if (/(^|\.)localhost\.?$/.test(hostname)) return ['127.0.0.1', '::1'];
  return [hostname.replace(/^\[|\]$/g, '')];
}
