import * as z from 'zod';

/** Spaces, and characters of no width, make no name. */
const VISIBLE = /[^\s\u00ad\u200b-\u200f\u2060\ufeff]/;

/** Most text is plain, and then its keys take a fraction of the time. */
const NOT_PLAIN = /[^ -~]| {2}/;

export function optionalText(max: number): z.ZodString {
  // Checks that follow can be slow on a very long text.
  return z
    .string({ error: 'Enter text.' })
    .trim()
    .max(max, { error: `Use at most ${max} characters.`, abort: true });
}

export function requiredText(max: number, missing: string): z.ZodString {
  return z.string({ error: missing }).trim().regex(VISIBLE, missing).max(max, `Use at most ${max} characters.`);
}

/** The form in which names are compared: case, width and spacing do not count. */
export function nameKey(text: string): string {
  if (!NOT_PLAIN.test(text)) return text.trim().toLowerCase();
  return text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** The first message for each field, by its dotted path. */
export function fieldMessages(error: z.ZodError): Record<string, string> {
  return Object.fromEntries(error.issues.toReversed().map((issue) => [issue.path.join('.'), issue.message]));
}

/** The body of every error reply. */
export const errorReply = z.object({
  error: z.object({ code: z.string(), message: z.string(), fields: z.record(z.string(), z.string()).optional() }),
});
export type ErrorReply = z.infer<typeof errorReply>;
