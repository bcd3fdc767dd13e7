import { basename, join, resolve } from 'node:path';
import type { LoadedFlow } from '../../flow/index.ts';

/** A folder in `out` for each flow, named after its file. */
export function evidenceFolders(out: string, flows: LoadedFlow[]): Map<LoadedFlow, string> {
  const names = flows.map(({ file }) => basename(file).replace(/(\.flow)?\.ya?ml$/, '') || 'flow');
  return new Map(
    flows.map((flow, index) => {
      const twins = names.slice(0, index).filter((name) => name === names[index]).length;
      return [flow, join(resolve(out), `${names[index]}${twins > 0 ? `.${twins + 1}` : ''}`)];
    }),
  );
}
