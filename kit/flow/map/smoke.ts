import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { shortPath } from '../../common/index.ts';
import { loadFlow } from '../format/load-flow.ts';
import { hasParameters, MAPPING_NAME, type MappedPage, readMapping } from '../format/mapping.ts';
import { saveFiles } from '../format/save.ts';
import { FORMAT_VERSION } from '../format/shapes.ts';
import { suggest } from '../format/suggest.ts';
import { literal } from '../format/template.ts';
import { STYLE, writtenPath } from '../format/write-yaml.ts';
import { readYaml } from '../format/yaml-file.ts';

const SMOKE_HEAD = '# Written by soundstage flow smoke, which replaces this file while it has this line.';

export interface SmokeOptions {
  mapping: string;
  out?: string;
  workflow?: string;
  login?: string;
  exclude?: string[];
}

/** Writes a flow that visits each mapped page without parameters. Returns its path, and the names of those pages. */
export function writeSmokeFlow(options: SmokeOptions): { path: string; pages: string[] } {
  const { workflow, login, exclude = [] } = options;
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

  const visited = Object.entries(mapping.pages).filter(
    ([name, page]) => !hasParameters(page) && !exclude.includes(name),
  );
  if (visited.length === 0) throw new Error('The mapping has no page without parameters to visit.');
  const head = {
    version: FORMAT_VERSION,
    name: 'Every page opens',
    workflow,
    mapping: writtenPath(path, mappingPath) === MAPPING_NAME ? undefined : writtenPath(path, mappingPath),
    tags: ['@smoke'],
  };
  const blocks = [...(login ? [[{ include: writtenPath(path, login) }]] : []), ...visited.map(stepsFor)];
  const steps = blocks.map((block) => stringify(block, STYLE).replace(/^(?=.)/gm, '  '));
  const text = `${SMOKE_HEAD}\n${stringify(head, STYLE)}steps:\n${steps.join('\n')}`;
  // Loading throws if the flow has a mistake, such as a login flow that does not exist.
  loadFlow(path, { edited: new Map([[path, text]]) });
  saveFiles([{ path, before, after: text }]);
  return { path, pages: visited.map(([name]) => name) };
}

/** Returns the steps that open a page, and expect to stay there and see its heading. */
function stepsFor([name, { path, elements }]: [string, MappedPage]): object[] {
  const names = Object.keys(elements);
  const landmark = names.find((one) => elements[one]?.locator.role === 'heading') ?? names[0];
  return [
    { goTo: name },
    // A change of the fragment makes no request.
    ...(path.includes('#') ? [] : [{ expectResponse: `GET ${literal(path)}`, status: 200 }]),
    ...(landmark ? [{ expectVisible: `${name}.${landmark}` }] : []),
    { expectUrl: name },
  ];
}
