import { isMap, isSeq, parseDocument, stringify } from 'yaml';

/** Turns the other shapes in which models send steps into a YAML list. Anything else is returned unchanged. */
export function unwrapSteps(steps: unknown): unknown {
  if (typeof steps !== 'string') return Array.isArray(steps) ? stringify(steps) : steps;
  const text = /^\s*```\w*\n(.*)```\s*$/s.exec(steps)?.[1] ?? steps;
  const document = parseDocument(text);
  if (document.errors.length > 0 || !isMap(document.contents)) return text;
  // The list is cut out as text, since parsing and printing it would turn 1.50 into 1.5.
  const list = document.get('steps', true);
  if (!isSeq(list)) return `- ${text.replaceAll('\n', '\n  ')}`;
  const [start = 0, end] = list.range ?? [];
  return text.slice(list.flow ? start : text.lastIndexOf('\n', start) + 1, end);
}
