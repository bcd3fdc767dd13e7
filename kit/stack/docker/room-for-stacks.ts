import { isIPv4 } from 'node:net';
import { parseJson } from '../../common/index.ts';
import type { Services } from '../compose/model.ts';
import { askDocker } from './engine.ts';

/** What `docker info` says. An engine with Docker's own pools names none. */
interface EngineInfo {
  MemTotal?: number;
  DefaultAddressPools?: { Base: string; Size: number }[] | null;
}

/** Docker's own pools have this many subnets, and each bridge network takes one. */
const USUAL_SUBNETS = 31;
/** The other free subnets are left to other runs, and to the routes of a LAN or a VPN, which Docker avoids. */
const SHARE_OF_FREE_SUBNETS = 2 / 3;
/** The engine may be in a virtual machine, with less memory than the host. */
const MEMORY_PER_STACK = 2 ** 30;

/** How many stacks with any of these services the engine has addresses and memory for. */
export function askRoomForStacks(stacks: Services[]): number {
  const info: EngineInfo = Object(parseJson(askDocker('info', '--format', '{{json .}}').output));
  const bridges = askDocker('network', 'ls', '--quiet', '--filter', 'driver=bridge').output.match(/\S+/g) ?? [];
  return roomForStacks(stacks, info, bridges.length);
}

export function roomForStacks(stacks: Services[], info: EngineInfo, bridges: number): number {
  const pools = (info.DefaultAddressPools ?? []).flatMap(({ Base, Size }) => {
    const [address = '', prefix] = Base.split('/');
    return isIPv4(address) ? 2 ** (Size - Number(prefix)) : [];
  });
  const subnets = pools.length > 0 ? pools.reduce((sum, count) => sum + count) : USUAL_SUBNETS;
  const networksOf = (services: Services): number =>
    new Set(Object.values(services).flatMap(({ networks }) => Object.keys(networks ?? { default: null }))).size;
  const byAddresses = ((subnets - bridges) * SHARE_OF_FREE_SUBNETS) / Math.max(1, ...stacks.map(networksOf));
  return Math.max(1, Math.floor(Math.min(byAddresses, (info.MemTotal || Infinity) / MEMORY_PER_STACK)));
}
