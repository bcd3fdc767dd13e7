import { isCheck, type LoadedFlow, needsBrowser } from '../../format/flow.ts';
import { firstComment } from '../origin.ts';
import { bodyOf } from './body.ts';
import { Expressions } from './expressions.ts';
import { HELPERS, type Helper, type HelperName } from './helpers.ts';
import { block, call, list, number, object, quote } from './syntax.ts';
import { commonTimeouts, type Timeouts } from './timeouts.ts';

/** Playwright's own, for an expectation. */
const EXPECT_MS = 5000;

/** The text of a Playwright spec that will lie in `folder`. */
export function compileSpec(flow: LoadedFlow, folder: string): string {
  const code = new Expressions(folder);
  const timeouts = commonTimeouts(flow.steps);
  const { expectation = EXPECT_MS } = timeouts;
  const fixtures = needsBrowser(flow) ? '{ page }' : flow.steps.some((step) => 'call' in step) ? '{ request }' : '';
  const tags = flow.tags.length > 0 ? [object({ tag: list(flow.tags.map(quote)) })] : [];
  const body = `async (${fixtures}) => ${block(bodyOf(flow, code, timeouts))}`;
  const statements = [
    expectation !== EXPECT_MS && `const expect = baseExpect.configure({ timeout: ${number(expectation)} });`,
    needsBrowser(flow) && settingsOf(flow, timeouts),
    flow.secrets.length > 0 && `test.afterEach(() => ${call(code.helper('maskInErrors'), flow.secrets.map(quote))});`,
    `${call('test', [quote(flow.name), ...tags, body])};`,
  ];
  const helpers = (Object.keys(HELPERS) as HelperName[])
    .filter((name) => code.helpers.has(name))
    .map((name): Helper => HELPERS[name]);
  const expects = flow.steps.some((step) => isCheck(step) && step.verb !== 'checkpoint');
  const own = [...(expects ? [expectation === EXPECT_MS ? 'expect' : 'expect as baseExpect'] : []), 'test'];
  const imports = importsOf([{ '@playwright/test': own }, ...helpers.map(({ imports = {} }) => imports)]);
  const blocks = [`// ${firstComment(flow, folder)}`, imports, ...statements, ...helpers.map(({ code }) => code)];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function settingsOf({ mapping }: LoadedFlow, { action, navigation }: Timeouts): string {
  const viewport = mapping?.viewport;
  return `${call('test.use', [], {
    actionTimeout: action ? number(action) : undefined,
    navigationTimeout: navigation ? number(navigation) : undefined,
    viewport: viewport && object({ width: `${viewport.width}`, height: `${viewport.height}` }),
    serviceWorkers: "'block'",
  })};`;
}

function importsOf(wanted: Record<string, string[]>[]): string {
  const modules = [...new Set(wanted.flatMap(Object.keys))].sort();
  const bare = (name: string): string => name.replace('type ', '');
  return [...modules.slice(1), ...modules.slice(0, 1)]
    .map((module) => {
      const names = [...new Set(wanted.flatMap((imports) => imports[module] ?? []))];
      return `import { ${names.sort((a, b) => bare(a).localeCompare(bare(b), 'en')).join(', ')} } from '${module}';`;
    })
    .join('\n');
}
