import { stringify } from 'yaml';
import { hasParameters, type Mapping } from '../format/mapping.ts';
import { FORMAT_VERSION } from '../format/shapes.ts';
import { literal } from '../format/template.ts';
import { STYLE } from '../format/write-yaml.ts';

export const SMOKE_HEAD = '# Written by soundstage flow smoke, which replaces this file while it has this line.';

export interface SmokeOptions {
  workflow?: string;
  /** `mapping` and `login` are paths relative to the flow. */
  mapping?: string;
  login?: string;
  exclude?: string[];
}

/** Returns a flow that visits each page without parameters, and expects to stay there and see its heading. */
export function smokeFlow({ pages }: Mapping, options: SmokeOptions): { text: string; visits: string[] } {
  const { workflow, mapping, login, exclude = [] } = options;
  const visited = Object.entries(pages).filter(([name, page]) => !hasParameters(page) && !exclude.includes(name));
  const blocks = visited.map(([name, { path, elements }]) => {
    const names = Object.keys(elements);
    const landmark = names.find((one) => elements[one]?.locator.role === 'heading') ?? names[0];
    return [
      { goTo: name },
      // A change of the fragment makes no request.
      ...(path.includes('#') ? [] : [{ expectResponse: `GET ${literal(path)}`, status: 200 }]),
      ...(landmark ? [{ expectVisible: `${name}.${landmark}` }] : []),
      { expectUrl: name },
    ];
  });
  const head = { version: FORMAT_VERSION, name: 'Every page opens', workflow, mapping, tags: ['@smoke'] };
  const steps = [...(login ? [[{ include: login }]] : []), ...blocks].map((block) =>
    stringify(block, STYLE).replace(/^(?=.)/gm, '  '),
  );
  return {
    text: `${SMOKE_HEAD}\n${stringify(head, STYLE)}steps:\n${steps.join('\n')}`,
    visits: visited.map(([name]) => name),
  };
}
