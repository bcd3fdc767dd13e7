import { get } from 'node:http';
import { connect } from 'node:net';
import { codeOf } from '../common/index.ts';

/** Stacks are reached at this address, because `localhost` may resolve to ::1. */
export const HOST = '127.0.0.1';

const HOLD_MS = 250;

/** Docker's proxy accepts a connection whether or not the container listens, and hangs up at once if it does not. */
export function holdsConnections(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, HOST);
    const settle = (holds: boolean): void => {
      socket.destroy();
      resolve(holds);
    };
    socket.on('error', () => settle(false)).on('close', () => settle(false));
    socket.once('data', () => settle(true)).setTimeout(HOLD_MS, () => setImmediate(() => settle(!socket.connecting)));
  });
}

/** Requests a service's `x-ready` path. Returns what is wrong with the answer, or undefined for a status of 2xx. */
export function probeHttp(port: number, path: string, signal: AbortSignal): Promise<string | undefined> {
  return new Promise((resolve) => {
    const fail = (cause: string): void => resolve(`http://${HOST}:${port}${path} did not answer with 2xx (${cause})`);
    get({ host: HOST, port, path, signal, agent: false }, (response) => {
      response.resume();
      if (Math.floor((response.statusCode ?? 0) / 100) === 2) resolve(undefined);
      else fail(`status ${response.statusCode}`);
    }).on('error', (error) => fail(signal.aborted ? 'no answer in time' : (codeOf(error) ?? error.message)));
  });
}
