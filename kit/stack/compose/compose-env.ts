import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readTextFile, shortPath } from '../../common/index.ts';
import { type Lookup, readEnvFile } from './env-file.ts';
import { interpolate, type Variables } from './interpolate.ts';
import { asMapping, type Mapping } from './merge.ts';
import type { ComposeService } from './service.ts';

/* These functions read the env files that Compose itself would read, and fill in their variables as it would. */

/** Reads the `.env` beside a Compose file, if there is one. */
export function readDotEnv(folder: string, shell: Variables): Variables {
  const path = join(folder, '.env');
  return existsSync(path) ? readEnvFile(path, (earlier) => ({ ...earlier, ...shell })) : {};
}

/** The variables from a service's `env_file`. Later files win. */
export function readServiceEnv(
  { env_file: files = [], environment = {} }: ComposeService,
  folder: string,
  variables: Variables,
): Variables {
  const declared = Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : [])),
  );
  let values: Variables = {};
  const lookup: Lookup = (earlier) => ({ ...values, ...earlier, ...declared, ...variables });
  for (const { path: given, required, format } of files) {
    const path = resolve(folder, given);
    if (!required && !existsSync(path)) continue;
    values = { ...values, ...(format === 'raw' ? readRaw(path, lookup({})) : readEnvFile(path, lookup)) };
  }
  return values;
}

/**
 * Throws for a line of an env file that Compose would silently cut or garble. `services` come from the model as
 * written. A missing file is skipped, because Compose has already found every file that it needs.
 */
export function checkEnvFiles(services: Mapping[], folder: string, shell: Variables): void {
  const variables = { ...readDotEnv(folder, shell), ...shell };
  const files = services
    .flatMap(({ env_file = [] }) => [env_file].flat())
    .map((file) => (typeof file === 'string' ? { path: file } : asMapping(file)));
  for (const { path: written, format } of files) {
    const path = resolve(folder, interpolate(String(written), variables));
    if (format !== 'raw' && existsSync(path)) readEnvFile(path, (earlier) => ({ ...earlier, ...variables }));
  }
}

/** With `format: raw`, a value is all that follows the first "=". */
function readRaw(path: string, variables: Variables): Variables {
  const lines = readTextFile(path, 'env file').split('\n');
  const entries = lines.flatMap((line, index): [string, string | undefined][] => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, name, value] = /^\s*([^=\s]+)(?:=(.*))?$/s.exec(line) ?? [];
    if (!name) throw new Error(`${shortPath(path)}:${index + 1}: expected NAME=value, with no space in the name.`);
    return value !== undefined || Object.hasOwn(variables, name) ? [[name, value ?? variables[name]]] : [];
  });
  return Object.fromEntries(entries);
}
