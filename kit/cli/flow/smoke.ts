import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { plural, shortPath } from '../../common/index.ts';
import {
  loadFlow,
  MAPPING_NAME,
  readMapping,
  readYaml,
  SMOKE_HEAD,
  saveFiles,
  smokeFlow,
  suggest,
  writtenPath,
} from '../../flow/index.ts';
import { print } from '../output.ts';

export interface SmokeOptions {
  mapping: string;
  out?: string;
  workflow?: string;
  login?: string;
  exclude?: string[];
}

export function smoke({ workflow, login, exclude = [], ...options }: SmokeOptions): void {
  const mappingPath = resolve(options.mapping);
  if (!existsSync(mappingPath))
    throw new Error(`There is no ${options.mapping}. Run "npx soundstage map", or give --mapping.`);
  const mapping = readMapping(mappingPath);
  const names = Object.keys(mapping.pages);
  const unknown = exclude.find((name) => !names.includes(name));
  if (unknown) throw new Error(`The mapping has no page "${unknown}".${suggest(unknown, names)}`);

  const path = resolve(options.out ?? join(dirname(mappingPath), 'smoke.flow.yml'));
  const before = existsSync(path) ? readYaml(path, 'flow') : undefined;
  if (before !== undefined && !before.includes(SMOKE_HEAD))
    throw new Error(`${shortPath(path)} exists, and was not written by this command. Give another --out.`);

  const fromFlow = (file: string): string => writtenPath(path, file);
  const named = fromFlow(mappingPath) === MAPPING_NAME ? undefined : fromFlow(mappingPath);
  const { text, visits } = smokeFlow(mapping, { workflow, exclude, mapping: named, login: login && fromFlow(login) });
  if (visits.length === 0) throw new Error('The mapping has no page without parameters to visit.');
  loadFlow(path, { edited: new Map([[path, text]]) });
  saveFiles([{ path, before, after: text }]);
  print(`${shortPath(path)} visits ${plural(visits.length, 'page')}: ${visits.join(', ')}.`);
}
