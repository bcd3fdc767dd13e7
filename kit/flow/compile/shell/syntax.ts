/* These functions write words for a POSIX shell, in which no text can become code. */

import type { Part } from '../../format/template.ts';
import { variableOf } from '../../steps/environment.ts';

export function quote(text: string): string {
  if (text.includes('\0')) throw new Error('a shell cannot hold a NUL character.');
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function word(parts: readonly Part[]): string {
  const pieces = parts.map((part) => {
    if ('text' in part) return quote(part.text);
    return `"$${part.kind === 'kept' ? `flow_kept_${part.name}` : shellName(variableOf(part).name)}"`;
  });
  return pieces.join('') || "''";
}

export function shellName(name: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw new Error(`a shell cannot read the variable ${name}.`);
  return name;
}
