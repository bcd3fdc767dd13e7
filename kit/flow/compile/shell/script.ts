import { messageOf, NOT_INHERITED, plainError } from '../../../common/index.ts';
import { type LoadedFlow, type Step, type StepOf, timeoutOf } from '../../format/flow.ts';
import { type Part, partsOf } from '../../format/template.ts';
import { describePlace } from '../../format/yaml-file.ts';
import { commandVariables, type Variable, variablesIn } from '../../steps/environment.ts';
import { firstComment, pathFrom } from '../origin.ts';
import { redactFunction, shellFunctions, strictFunction } from './functions.ts';
import { quote, shellName, word } from './syntax.ts';

type Command = StepOf<'checkpoint'> & { run: string };

/** Every script needs these functions of functions.sh. */
const ALWAYS_USED = ['start', 'checkpoint', 'run', 'stop', 'fail', 'finish'];

/** Writes a call of a function, and notes that the script needs it. */
type Use = (name: string, ...words: string[]) => string;

export const isCommand = (step: Step): step is Command => step.verb === 'checkpoint' && step.run !== undefined;

/** Returns the text of a shell script that will lie in `folder`. */
export function compileScript(flow: LoadedFlow, folder: string): string {
  const used = new Set(ALWAYS_USED);
  const use: Use = (name, ...words) => {
    used.add(name);
    return [name, ...words].join(' ');
  };
  const checkpoints = flow.steps.map((step) => {
    try {
      if (!isCommand(step)) throw new Error('a shell script can hold only checkpoints with "run".');
      const lines = step.skip
        ? [use('skip', quote(step.skip))]
        : skipUnlessNeedsMet(step, linesOf(step, folder, use), use);
      return [`checkpoint ${quote(step.title)}`, ...lines].map(indent).join('\n');
    } catch (error) {
      throw plainError(`${describePlace(step.place)}: ${messageOf(error)} For a spec, give --out NAME.spec.ts.`);
    }
  });
  const start = `  start ${quote(flow.name.replace(/[\s\p{Cc}]+/gu, ' '))}`;
  const blocks = [
    `#!/bin/sh\n# ${firstComment(flow, folder)}`,
    `main() {\n${[start, ...checkpoints, '  finish'].join('\n\n')}\n}`,
    ...shellFunctions(used),
    strictFunction(),
    redactFunction(flow.secrets),
    `flow_not_inherited=${quote(NOT_INHERITED.source)}\nmain`,
  ];
  return `${blocks.join('\n\n')}\n`;
}

function linesOf(step: Command, folder: string, use: Use): string[] {
  const given = commandVariables(step);
  const contains = partsOf(step.contains ?? '', step.scope);
  const cwd = pathFrom(folder, step.place.file, partsOf(step.cwd ?? '.', step.scope));
  const needed: Part[] = [...contains, ...cwd.parts, ...given.flatMap((one) => (one.isOptional ? [] : one.parts))];
  return [
    ...new Set(variablesIn(needed).map((variable) => `${isSet(variable)} || ${use('missing', variable.name)}`)),
    ...given.map(({ name, parts, isOptional }) =>
      [...(isOptional ? variablesIn(parts).map(isSet) : []), use('give', name, word(parts))].join(' && '),
    ),
    ...[quote(cwd.base), word(cwd.parts)].flatMap((path) => (path === "'.'" ? [] : use('folder', path))),
    ...(step.exitCode ? [use('exit_code', `${step.exitCode}`)] : []),
    ...(step.contains ? [use('contains', word(contains))] : []),
    ...Object.entries(step.keep ?? {}).map(([name, { json, matches }]) => {
      if (json || matches)
        throw new Error('a shell script can keep only the whole output, so let the command print just the value.');
      return use('keep', name);
    }),
    `run ${quote(step.run)} ${timeoutOf(step)}`,
  ];
}

function skipUnlessNeedsMet({ needs }: Command, lines: string[], use: Use): string[] {
  const reasons = [
    ...(needs?.programs ?? []).map((name) => [use('installed', quote(name)), `${name} is not installed.`] as const),
    ...(needs?.env ?? []).map((name) => [isSet({ name, mayBeEmpty: false }), `${name} is not set.`] as const),
  ];
  if (reasons.length === 0) return lines;
  return [
    ...reasons.flatMap(([has, reason], index) => [
      `${index === 0 ? 'if' : 'elif'} ! ${has}; then`,
      `  ${use('skip', quote(reason))}`,
    ]),
    'else',
    ...lines.map(indent),
    'fi',
  ];
}

const isSet = ({ name, mayBeEmpty }: Variable): string => `[ "\${${shellName(name)}${mayBeEmpty ? '' : ':'}+set}" ]`;

/** Only the start is indented, since a line break inside belongs to a quoted text. */
const indent = (line: string): string => `  ${line}`;
