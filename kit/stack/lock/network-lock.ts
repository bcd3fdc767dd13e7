import { debugLog } from '../../common/index.ts';
import { hasNamedMutexes, hold, type Release, tryHold, untilFree } from './named-mutex.ts';

const SLOTS = Array.from({ length: 256 }, (_, index) => index);

/*
 * Chromium drops its requests with ERR_NETWORK_CHANGED when a network interface comes or goes, which
 * on Linux happens with every container. So running tests share this machine-wide lock, and whoever
 * starts or stops containers takes it exclusively. Elsewhere the engine is in a virtual machine, the
 * host's interfaces stay as they are, and the lock is always free.
 *
 * A test holds the mutex `gate` only while it takes one of the slots. A change of the network keeps
 * `gate`, and waits until all slots are free, so a steady flow of tests cannot starve it.
 */

export async function shareNetworkLock(name = 'network'): Promise<Release> {
  if (!hasNamedMutexes) return () => {};
  const releaseGate = await hold(`${name}-gate`);
  try {
    for (const slot of SLOTS) {
      const release = await tryHold(`${name}-${slot}`);
      if (!release) continue;
      debugLog('lock', `sharing the network lock, in slot ${slot}`);
      return release;
    }
    throw new Error(`More than ${SLOTS.length} tests are running on this machine. Use fewer workers.`);
  } finally {
    releaseGate();
  }
}

export async function holdNetworkLock(name = 'network'): Promise<Release> {
  if (!hasNamedMutexes) return () => {};
  const releaseGate = await hold(`${name}-gate`);
  debugLog('lock', 'waiting for all running tests to end, to change the network');
  await Promise.all(SLOTS.map((slot) => untilFree(`${name}-${slot}`)));
  debugLog('lock', 'holding the network lock exclusively');
  return releaseGate;
}
