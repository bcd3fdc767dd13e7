import type { LoadedFlow } from '../format/flow.ts';
import { UNVERIFIED } from '../format/shapes.ts';
import { YamlFile } from '../format/yaml-file.ts';
import { applyEdits } from './edits.ts';

/** Returns `edited`, with the `@unverified` tag removed from the flow's own text. */
export function markVerified({ file, files, tags }: LoadedFlow, edited: Map<string, string>): Map<string, string> {
  const index = tags.indexOf(UNVERIFIED);
  if (index < 0) return edited;
  const text = edited.get(file) ?? files.get(file)?.text ?? '';
  const edit = { at: { file, path: ['tags', index] }, remove: true } as const;
  const without = applyEdits([edit], new Map([[file, new YamlFile(file, text)]])).get(file) ?? text;
  return new Map([...edited, [file, tags.length > 1 ? without : without.replace(/^tags: *(\[\s*\] *)?(#.*)?\n/m, '')]]);
}
