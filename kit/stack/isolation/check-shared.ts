import { asMapping } from '../compose/merge.ts';
import type { ComposeModel } from '../compose/model.ts';
import type { WrittenModel } from '../compose/written-model.ts';
import type { Shared } from './shared.ts';

/**
 * Throws for an unknown volume or network in `shared`. A misspelt name would silently give the stack a new, empty one.
 */
export function checkShared(shared: Shared, written: WrittenModel, resolved: ComposeModel): void {
  for (const kind of ['volumes', 'networks'] as const) {
    const all = [...Object.entries(asMapping(written[kind])), ...Object.entries(resolved[kind])];
    const names = all.flatMap(([key, settings]) => [key, asMapping(settings).name]);
    const unknown = shared[kind].find((name) => !names.includes(name));
    if (unknown) throw new Error(`shared.${kind} has "${unknown}", which is not among the ${kind} here.`);
  }
}
