import type { Side } from '../sandbox.ts';

export interface Bug {
  name: string;
  file: `${Side}/src/${string}`;
  /** Must occur exactly once in the file. */
  find: string;
  replacement: string;
  /** The scenario that should catch it, which is tried before the rest of the workflow. */
  tag?: `@${string}`;
}

export interface Mutant extends Bug {
  workflow: string;
}

export function sideOf({ file }: Bug): Side {
  return file.startsWith('frontend/') ? 'frontend' : 'backend';
}

export function mutate(source: string, { file, find, replacement }: Bug): string {
  const parts = source.split(find);
  if (parts.length !== 2)
    throw new Error(`${file} must have this text once, and has it ${parts.length - 1} times:\n${find}`);
  return parts.join(replacement);
}

/** What the mutated file logs when it is loaded, as proof that it ran. */
export function markerOf({ name }: Bug): string {
  return `The mutant ${name} is loaded.`;
}

/** Each wish is a mutant's name, a workflow or a workflow's number. With none, all are chosen. */
export function choose(mutants: Mutant[], wishes: string[]): Mutant[] {
  const fits = ({ name, workflow }: Mutant, wish: string): boolean =>
    [name, workflow, workflow.split('-')[0]].includes(wish);
  const unknown = wishes.find((wish) => !mutants.some((mutant) => fits(mutant, wish)));
  if (unknown !== undefined) {
    const known = mutants.map(({ name, workflow }) => `  ${workflow}: ${name}`);
    throw new Error(`"${unknown}" is neither a workflow nor a mutant. These are:\n${known.join('\n')}`);
  }
  return mutants.filter((mutant) => wishes.length === 0 || wishes.some((wish) => fits(mutant, wish)));
}
