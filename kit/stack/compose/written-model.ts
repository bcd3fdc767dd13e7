import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { messageOf, readTextFile, shortPath } from '../../common/index.ts';
import { isMapping, type Mapping, merge, parseLayer } from './merge.ts';

const writtenModelSchema = z.looseObject(
  {
    services: z
      .record(z.string().regex(/^[\w][\w.-]*$/), z.looseObject({ profiles: z.array(z.string()).optional() }), {
        error: 'expected a map of services',
      })
      .default({}),
  },
  { error: 'expected a map with the key "services"' },
);

const extendsSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { service: value } : value),
  z.object({ service: z.string(), file: z.string().optional() }),
);

/** The Compose files as written: merged, but with their variables not yet filled in. */
export type WrittenModel = z.output<typeof writtenModelSchema>;

export function readWrittenModel(paths: readonly string[]): WrittenModel {
  const merged = paths.map(readLayer).reduce<unknown>((base, layer) => merge(base, layer), undefined);
  return withErrorLocation(paths, [], () => writtenModelSchema.parse(merged));
}

/** Calls `read`. If that throws, the error's message is prefixed with the files and the key that it is about. */
export function withErrorLocation<T>(paths: readonly string[], keys: string[], read: () => T): T {
  try {
    return read();
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const place = [...keys, ...(issue?.path ?? [])].join('.');
    const files = paths.map(shortPath).join(' + ');
    throw new Error([files, place, issue?.message ?? messageOf(error)].filter(Boolean).join(': '));
  }
}

function parseFile(path: string): Mapping {
  const text = readTextFile(path, 'Compose file');
  return withErrorLocation([path], [], () => {
    const layer = parseLayer(text);
    if (!isMapping(layer)) throw new Error('expected a map with the key "services"');
    return layer;
  });
}

function readLayer(path: string): Mapping {
  const layer = parseFile(path);
  if (!isMapping(layer.services)) return layer;
  const services = Object.keys(layer.services).map((name) => [
    name,
    withErrorLocation([path], ['services', name, 'extends'], () => extended(path, layer, name, [])),
  ]);
  return { ...layer, services: Object.fromEntries(services) };
}

/**
 * Returns a service merged with the one that it extends. The key `extends` is kept if the base is in another folder,
 * because the base's paths are then not relative to this file.
 */
function extended(path: string, layer: Mapping, name: string, seen: string[]): unknown {
  const service = isMapping(layer.services) ? layer.services[name] : undefined;
  if (service === undefined) throw new Error(`${shortPath(path)} has no service "${name}"`);
  if (!isMapping(service) || !service.extends) return service;
  if (seen.includes(`${path}:${name}`)) throw new Error(`${name} extends itself`);
  const { extends: reference, ...own } = service;
  const base = extendsSchema.parse(reference);
  if (base.file?.includes('$')) return service;
  const basePath = base.file ? resolve(dirname(path), base.file) : path;
  const below = extended(basePath, base.file ? parseFile(basePath) : layer, base.service, [...seen, `${path}:${name}`]);
  return merge(below, dirname(basePath) === dirname(path) ? own : service);
}
