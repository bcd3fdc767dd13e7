import { get } from 'node:http';
import { connect } from 'node:net';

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

export function answersOk(port: number, path: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    get({ host: HOST, port, path, signal, agent: false }, (response) => {
      response.resume();
      resolve(Math.floor((response.statusCode ?? 0) / 100) === 2);
    }).on('error', () => resolve(false));
  });
}
