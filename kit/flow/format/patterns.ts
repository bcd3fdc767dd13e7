/* These functions turn a step's texts into URLs and regular expressions, with the template tags of the runtime. */

import { textPattern, url, urlPattern } from '../runtime/patterns.ts';
import type { Part } from './template.ts';

const TAGS = { url, textPattern, urlPattern };

export type Tag = keyof typeof TAGS;

const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +/;

/** Splits parts as a template literal does: into the written texts, and the values between them. */
export function splitTemplate(parts: readonly Part[]): { written: string[]; values: Part[] } {
  const written = [''];
  for (const part of parts) written.push(part.kind === 'written' ? `${written.pop()}${part.text}` : '');
  return { written, values: parts.filter(({ kind }) => kind !== 'written') };
}

/** Calls a tag with these parts. `textOf` returns the text that a value stands for. */
export function fillTag<Name extends Tag>(
  tag: Name,
  parts: readonly Part[],
  textOf: (part: Part) => string,
): ReturnType<(typeof TAGS)[Name]> {
  const { written, values } = splitTemplate(parts);
  return TAGS[tag](written, ...values.map(textOf)) as ReturnType<(typeof TAGS)[Name]>;
}

/** Splits a request such as `POST /api/orders` into its method and URL. */
export function splitRequest(request: string): { method?: string; url: string } {
  return { method: METHOD.exec(request)?.[1], url: request.replace(METHOD, '') };
}
