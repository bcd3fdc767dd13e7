import type { RowMessage } from '@ainventory/contract';
import { ApiError } from '../../http/errors.ts';

const MOST_LISTED = 1000;

/** What is wrong with a row. It is no Error, since a file can have one in every row, and stack traces are slow. */
export class RowProblem {
  readonly message: string;
  readonly row: number | undefined;

  constructor(message: string, row?: number) {
    this.message = message;
    this.row = row;
  }
}

/** Counts all messages, and keeps the first ones. */
export class Messages {
  readonly #kept: RowMessage[] = [];
  count = 0;

  add(row: number, message: string): void {
    if (++this.count <= MOST_LISTED) this.#kept.push({ row, message });
  }

  /** Notes the problem that `work` throws, and goes on. */
  catching<T>(row: number, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RowProblem)) throw error;
      this.add(error.row ?? row, error.message);
      return undefined;
    }
  }

  list(): RowMessage[] {
    return this.#kept.toSorted((a, b) => a.row - b.row);
  }
}

export interface Findings {
  errors: Messages;
  warnings: Messages;
}

export function importStopped(): ApiError {
  return new ApiError(503, 'cancelled', 'The server is stopping, so nothing was changed. Try again when it is back.');
}

export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}
