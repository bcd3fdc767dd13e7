import { z } from 'zod';
import { partsOf } from './merge.ts';

const LONGEST_RANGE = 100;

export interface ComposePort {
  target: number;
  /** Unset where the engine chooses it. */
  published?: number;
}

/** `80` or `80-82`, as the list of its ports. */
const range = z
  .union([z.string(), z.number()])
  .transform(String)
  .refine((text) => /^\d+(-\d+)?$/.test(text) && text.split('-').every((port) => Number(port) <= 65_535), {
    error: (issue) => `"${issue.input}" is not a port number`,
  })
  .transform((text, context) => {
    const [first = 0, last = first] = text.split('-').map(Number);
    if (last < first || last - first >= LONGEST_RANGE) context.addIssue(`give a range of 1 to ${LONGEST_RANGE} ports`);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });

const entry = z.preprocess(
  (value) => {
    if (typeof value === 'object') return value;
    const [mapping = '', protocol] = String(value).split('/');
    const [target, published] = partsOf(mapping).reverse();
    return { target, published, protocol };
  },
  z.object({
    target: range,
    published: z.preprocess((value) => value || undefined, range.optional()),
    protocol: z.string().default('tcp'),
  }),
);

/** A service's TCP ports, from the short or the long form. */
export const portsSchema = z.array(entry).transform((entries) =>
  entries
    .filter(({ protocol }) => protocol.toLowerCase() === 'tcp')
    .flatMap(({ target, published }) =>
      target.map((port, index): ComposePort => {
        return published?.length === target.length ? { target: port, published: published[index] } : { target: port };
      }),
    ),
);
