import * as z from 'zod';
import { otherChange } from './timing.ts';

export type RejectionCode = 'invalid' | 'unknown-item' | 'overdraw' | 'conflict' | 'id-reused';

/** What a person can decide to settle a conflict. */
export const question = z.discriminatedUnion('kind', [
  /** Whether the operation happened before or after the `deed`, such as "Pat counted 7". */
  z.object({ kind: z.literal('order'), deed: z.string(), other: otherChange }),
  /** Whether to keep a new item apart from those that have these barcodes. */
  z.object({ kind: z.literal('barcodes'), barcodes: z.array(z.string()) }),
]);
export type Question = z.infer<typeof question>;

/** An operation that cannot be applied. The message is for the person who made it. */
export class Rejection extends Error {
  readonly code: RejectionCode;
  readonly question: Question | undefined;

  constructor(code: RejectionCode, message: string, question?: Question) {
    super(message);
    this.code = code;
    this.question = question;
  }
}
