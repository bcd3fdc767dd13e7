/* Copies declarations from the source of flow/runtime, each with the declarations and imports that it uses. */

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from '@babel/parser';
import { packageFile } from '../../../common/index.ts';
import type * as runtime from '../../runtime/index.ts';

export type RuntimeName = keyof typeof runtime;

export interface RuntimeCopy {
  /** The specifiers to import from each of Node's and Playwright's modules, such as `type Page`. */
  imports: Map<string, Set<string>>;
  /** The declarations of one source file stay together, and in their order. */
  declarations: string[];
}

/** What a top-level name of a source file stands for. */
type Binding = { code: string; uses: Set<string> } | { from: string; specifier: string };

interface SourceFile {
  bindings: Map<string, Binding>;
  /** The files that it names in `export * from`. */
  reexported: string[];
}

const sourceFiles = new Map<string, SourceFile>();

export function copyRuntime(names: Iterable<RuntimeName>): RuntimeCopy {
  const imports: RuntimeCopy['imports'] = new Map();
  const files = new Set<string>();
  const needed = new Set<Binding>();

  function add(file: string, name: string): void {
    const { bindings, reexported } = readSource(file);
    const binding = bindings.get(name);
    if (!binding) for (const other of reexported) add(other, name);
    if (!binding || needed.has(binding)) return;
    files.add(file);
    needed.add(binding);
    if ('code' in binding) for (const used of binding.uses) add(file, used);
    else if (binding.from.startsWith('.')) add(resolve(dirname(file), binding.from), name);
    else imports.set(binding.from, (imports.get(binding.from) ?? new Set<string>()).add(binding.specifier));
  }

  for (const name of names) add(packageFile('kit/flow/runtime/index.ts'), name);
  const declarations = [...files]
    .flatMap((file) => [...readSource(file).bindings.values()])
    .flatMap((binding) => (needed.has(binding) && 'code' in binding ? binding.code : []));
  return { imports, declarations };
}

function readSource(file: string): SourceFile {
  const known = sourceFiles.get(file);
  if (known) return known;
  const text = readFileSync(file, 'utf8');
  const codeOf = ({ start, end }: { start?: number | null; end?: number | null }): string =>
    text.slice(start ?? 0, end ?? 0);
  const source: SourceFile = { bindings: new Map(), reexported: [] };

  for (const statement of parse(text, { sourceType: 'module', plugins: ['typescript'] }).program.body) {
    if (statement.type === 'ExportAllDeclaration') {
      source.reexported.push(resolve(dirname(file), statement.source.value));
    } else if ('specifiers' in statement && statement.source) {
      const prefix = 'importKind' in statement && statement.importKind === 'type' ? 'type ' : '';
      for (const specifier of statement.specifiers ?? []) {
        if (!('local' in specifier)) continue;
        source.bindings.set(specifier.local.name, {
          from: statement.source.value,
          specifier: prefix + codeOf(specifier),
        });
      }
    } else {
      const declaration = (statement.type === 'ExportNamedDeclaration' && statement.declaration) || statement;
      const named = declaration.type === 'VariableDeclaration' ? declaration.declarations[0] : declaration;
      if (!named || !('id' in named) || named.id?.type !== 'Identifier') continue;
      const comment = statement.leadingComments?.findLast(({ value }) => value.startsWith('*'));
      const code = (comment ? `${codeOf(comment)}\n` : '') + codeOf(declaration);
      source.bindings.set(named.id.name, { code, uses: new Set(identifiersIn(declaration)) });
    }
  }
  sourceFiles.set(file, source);
  return source;
}

/** Returns the names in a syntax tree that may refer to a declaration. The name of a property does not. */
function identifiersIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const { type, name, computed } = node as { type?: string; name: string; computed?: boolean };
  const children = Object.entries(node).filter(([key]) => computed || (key !== 'property' && key !== 'key'));
  return [...(type === 'Identifier' ? [name] : []), ...children.flatMap(([, child]) => identifiersIn(child))];
}
