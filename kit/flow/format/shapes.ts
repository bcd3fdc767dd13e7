/* The schemas of flows and mappings share these pieces. */

import { z } from 'zod';
import { suggest } from './suggest.ts';

export const FORMAT_VERSION = 1;
/** The tag of a flow that was saved without a clean replay. */
export const UNVERIFIED = '@unverified';

/** Returns the schema of a map that refuses an unknown key, and suggests a known one. */
export function keys<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<z.core.util.Writeable<Shape>, z.core.$strict> {
  return z.strictObject(shape, {
    error(issue) {
      const [key] = issue.code === 'unrecognized_keys' ? issue.keys : [];
      return key === undefined ? undefined : `unknown key "${key}".${suggest(key, Object.keys(shape))}`;
    },
  });
}

export function oneOf<const Values extends readonly string[]>(what: string, values: Values) {
  return z.enum(values, { error: ({ input }) => `unknown ${what} "${input}".${suggest(String(input), values)}` });
}

/** A number or boolean counts as text, since people leave out the quotes around `17` and `true`. */
export const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const filledText = text.refine((value) => value.trim() !== '', 'it cannot be empty.');

export const milliseconds = z.int().min(1).max(600_000);

export const version = z.literal(FORMAT_VERSION, {
  error: ({ input }) =>
    typeof input === 'number' && input > FORMAT_VERSION
      ? `this file has version ${input}, and this Soundstage reads version ${FORMAT_VERSION}. Upgrade Soundstage.`
      : `the file needs the line "version: ${FORMAT_VERSION}"${input === String(FORMAT_VERSION) ? ', with no quotes around the number' : ''}.`,
});

/** Returns a check that exactly one of these keys is given. */
export function exactlyOne(...names: string[]): z.core.$ZodCheck<object> {
  return z.refine<object>(
    (value) => names.filter((name) => name in value).length === 1,
    `give exactly one of: ${names.join(', ')}.`,
  );
}
