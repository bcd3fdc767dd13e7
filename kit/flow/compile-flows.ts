import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { shortPath } from '../common/index.ts';
import { isCompiled } from './compile/origin.ts';
import { compileScript, isCommand } from './compile/shell/script.ts';
import { compileSpec } from './compile/spec/spec.ts';
import { stemOf } from './format/find-flows.ts';
import type { LoadedFlow } from './format/flow.ts';
import { readInputs } from './inputs.ts';

export interface CompileOptions {
  out?: string;
  var?: Record<string, string>;
}

/** Compiles flows and returns the files. It writes none if `out` is `-`, or if one of them must not be written. */
export function compileFlows(
  paths: string[],
  { out, var: variables }: CompileOptions,
): { path: string; text: string }[] {
  const { flows } = readInputs(paths, { var: variables });
  if (flows.length > 1 && out && (out === '-' || isFile(out)))
    throw new Error(`--out ${out} takes one flow, and there are ${flows.length}. Give a folder.`);
  const files = flows.map((flow) => {
    const path = pathFor(flow, out === '-' ? undefined : out);
    return { flow, path, text: (path.endsWith('.sh') ? compileScript : compileSpec)(flow, dirname(path)) };
  });
  if (out === '-') return files;
  for (const { flow, path } of files) {
    const twin = files.find((other) => other.path === path && other.flow !== flow);
    if (twin)
      throw new Error(
        `${shortPath(flow.file)} and ${shortPath(twin.flow.file)} would both become ${shortPath(path)}. Rename one.`,
      );
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && !(found.isFile() && isCompiled(readFileSync(path, 'utf8'))))
      throw new Error(`${shortPath(path)} was not written by "flow compile". Move it, or give another --out.`);
  }
  for (const { path, text } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: path.endsWith('.sh') ? 0o777 : 0o666 });
  }
  return files;
}

function pathFor(flow: LoadedFlow, out: string | undefined): string {
  if (out && isFile(out)) return resolve(out);
  return join(
    resolve(out ?? dirname(flow.file)),
    `${stemOf(flow.file)}${flow.steps.every(isCommand) ? '.sh' : '.spec.ts'}`,
  );
}

function isFile(out: string): boolean {
  const found = statSync(out, { throwIfNoEntry: false });
  if (found?.isDirectory()) return false;
  if (/\.([cm]?ts|sh)$/.test(out)) return true;
  if (found || /\.[cm]?js$/.test(out))
    throw new Error(`--out takes a *.ts or *.sh file, or a folder. ${out} is neither.`);
  return false;
}
