import { isNode, Pair, parseDocument, visit, YAMLMap } from 'yaml';

/* These functions merge one Compose file into another, by Compose's rules. */

export type Mapping = Record<string, unknown>;

const RESET = '!reset';
const OVERRIDE = '!override';
const REPLACED_LISTS = ['command', 'entrypoint', 'test', 'healthcheck'];
const LISTS_THAT_ARE_MAPS = ['environment', 'labels', 'args', 'depends_on', 'networks'];

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Parses one file. A value with the tag `!reset` or `!override` comes wrapped, for `merge` to act on. */
export function parseLayer(text: string): unknown {
  const document = parseDocument(text, { merge: true });
  if (document.errors[0]) throw document.errors[0];
  visit(document, {
    Pair(_, pair) {
      const { value } = pair;
      if (!isNode(value) || (value.tag !== RESET && value.tag !== OVERRIDE)) return;
      const wrapper = new YAMLMap();
      wrapper.add(new Pair(value.tag, value));
      value.tag = undefined;
      pair.value = wrapper;
    },
  });
  // The default of 100 is less than a large file makes of its anchors.
  return document.toJS({ maxAliasCount: 10_000 });
}

export function merge(base: unknown, layer: unknown, key = ''): unknown {
  if (isMapping(layer) && RESET in layer) return undefined;
  if (isMapping(layer) && OVERRIDE in layer) return merge(undefined, layer[OVERRIDE]);
  if (layer === null) return base ?? null;
  const [below, above] = base === undefined ? [base, layer] : [normalised(base, key), normalised(layer, key)];
  if (Array.isArray(below) && Array.isArray(above) && !REPLACED_LISTS.includes(key)) {
    return [...new Map([...below, ...above].map((entry) => [identityOf(entry, key), entry])).values()];
  }
  if (!isMapping(above)) return above;
  const merged = new Map(Object.entries(isMapping(below) ? below : {}));
  for (const [name, value] of Object.entries(above)) merged.set(name, merge(merged.get(name), value, name));
  return Object.fromEntries([...merged].filter(([, value]) => value !== undefined));
}

/** Turns a list such as `["A=1", "B"]` into `{ A: "1", B: null }`. A mapping is returned as it is. */
export function asMapping(value: unknown): Mapping {
  if (!Array.isArray(value)) return isMapping(value) ? value : {};
  const pairs = value.map((line) => String(line).split('='));
  return Object.fromEntries(pairs.map(([name, ...rest]) => [name, rest.length > 0 ? rest.join('=') : null]));
}

/** Splits the short form of a port or volume at its colons, except those in a variable or an IPv6 address. */
export function splitShortForm(short: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of short) {
    if ('{['.includes(character)) depth++;
    if ('}]'.includes(character)) depth--;
    if (character === ':' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts;
}

function normalised(value: unknown, key: string): unknown {
  if (Array.isArray(value) && LISTS_THAT_ARE_MAPS.includes(key)) return asMapping(value);
  if (typeof value !== 'string') return value;
  if (key === 'build') return { context: value };
  return key === 'env_file' || key === 'tmpfs' ? [value] : value;
}

/** The key by which list entries are merged. If two entries have the same key, the later one is kept. */
function identityOf(entry: unknown, key: string): unknown {
  if (key !== 'volumes') return JSON.stringify(entry);
  return isMapping(entry) ? entry.target : (splitShortForm(String(entry))[1] ?? entry);
}
