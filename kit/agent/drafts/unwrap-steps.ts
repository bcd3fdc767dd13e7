import { isMap, isSeq, parseDocument, stringify } from 'yaml';

/** Makes a YAML list of the other ways in which models send steps. Anything else is left for the reader to refuse. */
export function unwrapSteps(steps: unknown): unknown {
  if (typeof steps !== 'string') return Array.isArray(steps) ? stringify(steps) : steps;
  const text = /^\s*```\w*\n(.*)```\s*$/s.exec(steps)?.[1] ?? steps;
  const document = parseDocument(text);
  if (document.errors.length > 0 || !isMap(document.contents)) return text;
  // As text, since a round trip would make 1.5 of 1.50.
  const list = document.get('steps', true);
  if (!isSeq(list)) return `- ${text.replaceAll('\n', '\n  ')}`;
  const [start = 0, end] = list.range ?? [];
  return text.slice(list.flow ? start : text.lastIndexOf('\n', start) + 1, end);
}
