import { createHash } from 'node:crypto';
import type { ImportConflict, ImportOptions } from '@ainventory/contract';

export type Question = Omit<ImportConflict, 'key' | 'choice'>;

/** Gathers the conflicts of a file, and answers each with the choice that the options have for it. */
export class Conflicts {
  readonly all: ImportConflict[] = [];
  readonly #choices: Map<string, ImportConflict['choice']>;
  readonly #otherwise: ImportConflict['choice'];

  constructor({ useFile = [], keepStored = [], conflicts }: ImportOptions) {
    this.#choices = new Map([
      ...useFile.map((key) => [key, 'file'] as const),
      ...keepStored.map((key) => [key, 'stored'] as const),
    ]);
    this.#otherwise = conflicts ?? null;
  }

  get open(): ImportConflict[] {
    return this.all.filter(({ choice }) => !choice);
  }

  /**
   * Whether the file's value is to be used. The key covers both values, so a choice lapses when one of them changes.
   */
  fileWins(question: Question): boolean {
    const { row, field, stored, file } = question;
    const key = createHash('sha256')
      .update(JSON.stringify([row, field, stored, file]))
      .digest('base64url')
      .slice(0, 10);
    const choice = this.#choices.get(key) ?? this.#otherwise;
    this.all.push({ key, ...question, choice });
    return choice === 'file';
  }
}
