import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import type { Variables } from './compose/interpolate.ts';
import { codeOf } from './errors.ts';
import { hasNamedMutexes, type Release, tryHold } from './lock/named-mutex.ts';

const BLOCK = 100;
const BLOCKS_TO_TRY = 50;

/** Below the range that the system gives to outgoing connections, which could take a port during a restart. */
const SPARE_PORTS = [20_000, 32_000] as const;

/** Why a port cannot be had, to follow "port 80 is". Only root may listen below 1024, and Windows reserves ranges. */
export type PortObstacle = 'taken' | 'not allowed for this user';

export interface PortClaim {
  /** A port for each variable. */
  values: Record<string, string>;
  /** Set when the wished ports could not be had: one of them, why not, and how far all were moved. */
  moved?: { taken: number; why: PortObstacle; by: number };
  release: Release;
}

/**
 * Reserves a port for each variable, against other stacks and other runs. Variables that have a value
 * keep it, or move up together when one is taken. The others get any free port.
 */
export async function claimPorts(names: readonly string[], variables: Variables): Promise<PortClaim> {
  const wishes = wishedPorts(names, variables);
  let taken: number | undefined;
  let why: PortObstacle = 'taken';
  for (let by = 0; by < BLOCK * BLOCKS_TO_TRY; by += BLOCK) {
    const ports = wishes.map((wish) => (wish ? wish + by : randomInt(...SPARE_PORTS)));
    const claims = await Promise.all(ports.map(claim));
    const release = (): void => {
      for (const releaseOne of claims) releaseOne?.();
    };
    if (claims.every(Boolean)) {
      const values = Object.fromEntries(names.map((name, index) => [name, String(ports[index])]));
      return { values, release, ...(taken ? { moved: { taken, why, by } } : {}) };
    }
    release();
    if (taken) continue;
    taken = wishes.find((wish, index) => wish && !claims[index]);
    if (taken) why = (await obstacleAt(taken)) ?? why;
    else by -= BLOCK;
  }
  throw new Error(`Port ${taken} is taken, and none of the next ${BLOCKS_TO_TRY - 1} blocks of ports is free.`);
}

/** The port that each variable asks for, or 0 for any. */
export function wishedPorts(names: readonly string[], variables: Variables): number[] {
  const wishes: number[] = [];
  for (const name of names) {
    const text = variables[name] || '0';
    const port = Number(text);
    if (!/^\d+$/.test(text) || port > 65_535) throw new Error(`${name} is "${text}". Give a port from 1 to 65535.`);
    if (port && wishes.includes(port)) throw new Error(`${names[wishes.indexOf(port)]} and ${name} are both ${port}.`);
    wishes.push(port);
  }
  return wishes;
}

const claimedHere = new Set<number>();

async function claim(port: number): Promise<Release | undefined> {
  if (port > 65_535 || claimedHere.has(port)) return undefined;
  claimedHere.add(port);
  const unlock = hasNamedMutexes ? await tryHold(`port-${port}`) : () => {};
  const release = (): void => {
    claimedHere.delete(port);
    unlock?.();
  };
  if (unlock && (await isFree(port))) return release;
  release();
  return undefined;
}

export async function isFree(port: number): Promise<boolean> {
  return (await obstacleAt(port)) === undefined;
}

export function obstacleAt(port: number): Promise<PortObstacle | undefined> {
  return new Promise((resolve) => {
    const server = createServer((visitor) => visitor.destroy());
    server.once('error', (error) => resolve(codeOf(error) === 'EACCES' ? 'not allowed for this user' : 'taken'));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(undefined)));
  });
}
