/* What a compiled flow takes from the environment, and gives to a command. */

import { NOT_INHERITED } from '../../terminal/index.ts';
import type { StepOf } from '../format/flow.ts';
import type { Part } from '../format/template.ts';
import { urlVariable } from '../run/values.ts';

export interface Variable {
  name: string;
  mayBeEmpty: boolean;
}

export function variableOf(part: Extract<Part, { name: string }>): Variable {
  return { name: part.kind === 'url' ? urlVariable(part.name) : part.name, mayBeEmpty: part.kind === 'env' };
}

export const variablesIn = (parts: readonly Part[]): Variable[] =>
  parts.flatMap((part) => ('name' in part ? variableOf(part) : []));

export interface Given {
  name: string;
  parts: readonly Part[];
  /** Whether it is left out when the environment lacks one of its parts. */
  isOptional: boolean;
}

/** The variables that a command gets, beyond those that it inherits. */
export function givenTo({ scope, run = '', needs }: StepOf<'checkpoint'>): Given[] {
  const kept = (needs?.env ?? [])
    .filter((name) => NOT_INHERITED.test(name) && !scope.has(name))
    .map((name): Given => ({ name, parts: [{ kind: 'env', name }], isOptional: false }));
  const own = [...scope].flatMap(([name, parts]) => {
    const isOptional = variablesIn(parts).length > 0 && !new RegExp(`\\$\\{?${name}\\b`).test(run);
    const isInherited = parts.some((part) => part.kind === 'secret' && part.name === name) && parts.length === 1;
    return isOptional && isInherited ? [] : { name, parts, isOptional };
  });
  return [...kept, ...own];
}
