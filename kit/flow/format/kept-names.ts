/* A step can keep values. Later steps use them by name, as they use variables. */

import type { Path } from './main-problem.ts';
import type { WrittenStep } from './step-schemas.ts';
import { mapTexts, type Scope } from './template.ts';
import type { YamlFile } from './yaml-file.ts';

export function namesKeptBy(step: WrittenStep): string[] {
  if ('as' in step) return [step.as];
  return 'keep' in step ? Object.keys(step.keep ?? {}) : [];
}

/** Returns a scope with these kept values added. A variable of the same name hides one. */
export function withKept(scope: Scope, names: string[]): Scope {
  const added = names.filter((name) => !scope.has(name));
  return added.length === 0
    ? scope
    : new Map([...scope, ...added.map((name) => [name, [{ kind: 'kept', name }]] as const)]);
}

/** Throws if a step uses a value that only it or one of the `later` steps keeps. */
export function checkKeptFirst(
  step: WrittenStep,
  later: WrittenStep[],
  scope: Scope,
  file: YamlFile,
  path: Path,
): void {
  for (const name of [step, ...later].flatMap(namesKeptBy).filter((one) => !scope.has(one))) {
    mapTexts(step, (text, at) => {
      // A command may set a shell variable of that name itself.
      const isUsed =
        at[0] === 'run'
          ? new RegExp(`\\$\\{?${name}\\b`).test(text) && !new RegExp(`(?<![$\\{\\w])${name}\\b`).test(text)
          : new RegExp(`(?<!\\$)\\$\\{${name}\\}`).test(text);
      if (isUsed) file.fail([...path, ...at], `"${name}" is used before it is kept. Move the step that keeps it up.`);
      return text;
    });
  }
}
