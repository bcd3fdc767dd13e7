import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { debugLog } from '../../common/index.ts';
import type { Release } from './named-mutex.ts';
import { holdNetworkLock } from './network-lock.ts';

let holding: Promise<Release> | undefined;
let underWay = 0;

/** Makes a change under the exclusive lock. The changes of one process overlap, so that its stacks start side by side. */
export async function changeNetwork<T>(change: () => Promise<T>): Promise<T> {
  underWay++;
  holding ??= holdNetworkLock();
  const release = await holding;
  try {
    return await change();
  } finally {
    await addressesSettled();
    if (--underWay === 0) {
      holding = undefined;
      release();
      debugLog('lock', 'released the exclusive network lock');
    }
  }
}

const IPV6_ADDRESSES = '/proc/net/if_inet6';
const TENTATIVE = 0x40;
const DUPLICATE = 0x08;
const SETTLE_LIMIT_MS = 5000;

/**
 * A new interface's IPv6 address is tentative for a second or two, and Chromium sees one more change
 * of the network when that ends. An unrelated address can stay tentative for good, hence the limit.
 */
async function addressesSettled(): Promise<void> {
  if (!existsSync(IPV6_ADDRESSES)) return;
  const deadline = Date.now() + SETTLE_LIMIT_MS;
  let previous: string | undefined;
  while (Date.now() < deadline) {
    const table = readFileSync(IPV6_ADDRESSES, 'utf8');
    if (table === previous && !table.split('\n').some(isTentative)) return;
    previous = table;
    await pause(50);
  }
}

function isTentative(row: string): boolean {
  const flags = Number.parseInt(row.split(/\s+/)[4] ?? '0', 16);
  return (flags & (TENTATIVE | DUPLICATE)) === TENTATIVE;
}
