import { escapeRegExp } from '../../common/index.ts';
import { usualPortOf } from '../addresses.ts';
import { mapValues } from '../compose/model.ts';
import type { Environment, TextChange } from './service-texts.ts';

/** An address of this machine that was found in a service's settings. */
export interface FoundAddress {
  /** The host, or undefined if the variable holds only a port. */
  host?: string;
  /** The port, or undefined if the variable holds only a host. */
  port?: number;
  scheme?: string;
  /** The name of the variable that holds the address, and the words just before the address. */
  context: string;
}

/** Returns the host and port that replace an address, or undefined to leave the address as it is. */
export type Redirect = (found: FoundAddress) => { host: string; port: number } | undefined;

const LOOPBACK = String.raw`(?:[\w-]+\.)*(?:localhost|localtest\.me|lvh\.me|127\.0\.0\.1\.nip\.io)|127\.0\.0\.1|\[::1\]|0\.0\.0\.0`;
const CONTEXT_LENGTH = 40;

export function isLoopback(host: string): boolean {
  return new RegExp(`^(?:${LOOPBACK})$`, 'i').test(host);
}

/**
 * Returns functions that rewrite addresses as `redirect` says. They find an address with a loopback host or one of
 * `otherHosts` in a URL, as `host:port`, in a connection string, and in a pair of variables such as DB_HOST and DB_PORT.
 */
export function redirectAddresses(otherHosts: string[], redirect: Redirect): TextChange {
  const hosts = [LOOPBACK, ...otherHosts.map(escapeRegExp)].join('|');
  const wholeHost = new RegExp(`^(?:${hosts})$`, 'i');
  const address = new RegExp(
    String.raw`(?:(?<![\w.-])|(?<=%2F))(?<start>(?<scheme>[a-z][a-z\d+]*):\/\/(?:[^\s/]*@)?)?(?<host>${hosts})` +
      String.raw`(?:(?<separator>:|%3A|,|[ ;]+port=)(?<port>\d{1,5})(?!\w|\.\d)|(?![\w.:-]))`,
    'gi',
  );

  function text(value: string, label: string): string {
    let [result, end] = ['', 0];
    for (const match of value.matchAll(address)) {
      const { start = '', scheme, host, separator = ':', port: digits } = match.groups ?? {};
      const port = digits ? Number(digits) : scheme && usualPortOf(scheme);
      const context = `${label} ${value.slice(Math.max(end, match.index - CONTEXT_LENGTH), match.index)}`;
      const to = port ? redirect({ host, port, scheme: scheme?.toLowerCase(), context }) : undefined;
      result += value.slice(end, match.index) + (to ? `${start}${to.host}${separator}${to.port}` : match[0]);
      end = match.index + match[0].length;
    }
    return result + value.slice(end);
  }

  function variables(environment: Environment): Environment {
    const changes = new Map<string, string>();
    const names = Object.keys(environment);
    for (const name of names) {
      const value = environment[name] ?? '';
      const [, prefix, kind] = /^(.*?)(PORT|HOST)$/i.exec(name) ?? [];
      const sibling = (pattern: RegExp): string | undefined =>
        names.find((other) => other.startsWith(prefix ?? '') && pattern.test(other.slice(prefix?.length)));
      // A host without a port cannot be rewritten, but `redirect` may refuse it by throwing.
      if (kind?.toUpperCase() === 'HOST' && wholeHost.test(value) && !sibling(/^(HOST_)?PORT$/i))
        redirect({ host: value, context: name });
      if (kind?.toUpperCase() !== 'PORT' || !/^\d+$/.test(value)) continue;

      const hostName =
        sibling(/^(HOST(NAME)?|SERVER|ADDR(ESS)?)$/i) ??
        names.find((other) => /HOST(NAME)?$/i.test(other) && `${other}_` === prefix);
      const host = (hostName && environment[hostName]) || undefined;
      const to = !host || wholeHost.test(host) ? redirect({ host, port: Number(value), context: name }) : undefined;
      if (to) changes.set(name, String(to.port));
      if (to && hostName) changes.set(hostName, to.host);
    }
    return mapValues(environment, (value, name) => changes.get(name) ?? value);
  }

  return { text, variables };
}
