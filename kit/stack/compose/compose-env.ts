import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '../errors.ts';
import { interpolate, type Variables } from './interpolate.ts';
import type { ComposeService } from './service.ts';
import { readTextFile, shortPath } from './text-file.ts';

/*
 * The env files that Compose itself would read. Its rules are not dotenv's: variables are filled in, a "#" within a
 * word starts no comment, and a name alone takes its value from the shell.
 */

const NOTHING = /(?:\s|#.*)*/y;
const ENTRY =
  /(?:export[ \t]+)?([\w.[\]-]+)[ \t]*(?:$|[=:][ \t]*(?:'((?:\\.|[^'\\])*)'|"((?:\\[\s\S]|[^"\\])*)"|(?![ \t'"])(.*)))/my;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', $: '$$', '"': '"', '\\': '\\' };

/** The `.env` beside a Compose file, if there is one. */
export function readProjectEnv(folder: string, shell: Variables): Variables {
  const path = join(folder, '.env');
  return existsSync(path) ? readComposeEnv(path, shell) : {};
}

/** What a service's `env_file` gives it. Later files win. */
export function readServiceEnv(
  { env_file: files = [] }: ComposeService,
  folder: string,
  variables: Variables,
): Variables {
  const values: Record<string, string | undefined> = {};
  for (const { path: given, required, format } of files) {
    const path = resolve(folder, given);
    if (!required && !existsSync(path)) continue;
    Object.assign(values, format === 'raw' ? readRaw(path) : readComposeEnv(path, { ...values, ...variables }));
  }
  return values;
}

export function readComposeEnv(path: string, variables: Variables): Variables {
  const text = readTextFile(path, 'env file');
  const values: Record<string, string> = {};
  for (let at = skipNothing(text, 0); at < text.length; at = skipNothing(text, ENTRY.lastIndex)) {
    try {
      ENTRY.lastIndex = at;
      const [, name, literal, quoted, bare] = ENTRY.exec(text) ?? [];
      if (!name) throw new Error('expected NAME=value with its quotes closed, or a comment that starts with #.');
      const template =
        quoted?.replace(/\\(.)/g, (all, sign) => ESCAPES[sign] ?? all) ?? bare?.split(' #')[0]?.trimEnd();
      const filled = template && interpolate(template, { ...values, ...variables });
      const value = literal?.replaceAll("\\'", "'") ?? filled ?? variables[name];
      if (value !== undefined) values[name] = value;
    } catch (error) {
      throw new Error(`${shortPath(path)}:${text.slice(0, at).split('\n').length}: ${messageOf(error)}`);
    }
  }
  return values;
}

function skipNothing(text: string, from: number): number {
  NOTHING.lastIndex = from;
  NOTHING.exec(text);
  return NOTHING.lastIndex;
}

function readRaw(path: string): Variables {
  const lines = readTextFile(path, 'env file').matchAll(/^[ \t]*([^#=\s]+)=(.*)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
}
