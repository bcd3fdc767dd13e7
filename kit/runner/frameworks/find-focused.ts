import { type ParserPlugin, parse } from '@babel/parser';
import { attempt } from '../../common/index.ts';
import type { SourceLocation } from '../../triage/index.ts';
import { readSource } from '../project/files.ts';

/** The parts of Babel's syntax tree that matter here. */
interface Node {
  type: string;
  loc: { start: { line: number } };
  name?: string;
  value?: Node | string | boolean;
  key?: Node;
  object?: Node;
  property?: Node;
  callee?: Node;
  tag?: Node;
  expression?: Node;
  arguments?: Node[];
  properties?: Node[];
}

const TEST_FUNCTIONS = /^(?:it|test|specify|describe|context|suite|fixture)$/;

/** Finds the focused tests and groups, such as `it.only`, in those files that are JavaScript or TypeScript. */
export function findFocused(files: string[]): SourceLocation[] {
  return [...new Set(files)]
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .flatMap((file) => {
      const lines = new Set([...nodesOf(syntaxOf(file))].flatMap(focusMarkersIn).map(({ loc }) => loc.start.line));
      return [...lines].sort((a, b) => a - b).map((line) => ({ file, line }));
    });
}

function syntaxOf(file: string): unknown {
  const source = readSource(file);
  if (!/\b(?:only|fit|fdescribe)\b/.test(source)) return undefined;
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/tsx?$/.test(file)) plugins.push('typescript');
  if (!/ts$/.test(file)) plugins.push('jsx');
  const options = { sourceType: 'unambiguous', errorRecovery: true, attachComment: false, plugins } as const;
  // The framework itself reports a file with a syntax error.
  return attempt(`parsing ${file}`, () => parse(source, options).program);
}

function* nodesOf(value: unknown): Generator<Node> {
  if (typeof value !== 'object' || value === null) return;
  if ('type' in value) yield value as Node;
  for (const [key, inner] of Object.entries(value)) if (key !== 'loc') yield* nodesOf(inner);
}

/** The identifiers that make a call or statement focused. TestCafe's `test(…).only` is a statement, not a call. */
function focusMarkersIn(node: Node): Node[] {
  const start = node.type === 'ExpressionStatement' ? node.expression : node.callee && node;
  const [root, ...members] = start ? chainOf(start) : [];
  if (!root?.name) return [];
  const [title, ...rest] = node.arguments ?? [];
  const hasTitleAndBody =
    /^(?:String|Template)Literal$/.test(title?.type ?? '') && rest.some(({ type }) => /Function/.test(type));

  // Jasmine and Jest focus with `fit` and `fdescribe`, but `fit` is also a common name for other functions.
  if (/^f(?:it|describe)$/.test(root.name)) return hasTitleAndBody || members[0]?.name === 'each' ? [root] : [];
  if (!TEST_FUNCTIONS.test(root.name) && !(hasTitleAndBody && members.at(-1)?.name === 'only')) return [];
  // Node's runner and Vitest also take `{ only: true }`.
  const options = hasTitleAndBody ? rest.flatMap(({ properties = [] }) => properties) : [];
  const enabled = options.filter(({ value }) => typeof value === 'object' && value.value === true);
  return [...members, ...enabled.flatMap(({ key }) => key ?? [])].filter(
    ({ name, value }) => (name ?? value) === 'only',
  );
}

/** The identifiers of a call chain. For `test.meta(…).only(…)`, they are `test`, `meta` and `only`. */
function chainOf(node: Node): Node[] {
  if (node.object && node.property) return [...chainOf(node.object), node.property];
  const called = node.callee ?? node.tag;
  return called ? chainOf(called) : [node];
}
