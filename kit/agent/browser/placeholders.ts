import { masker } from '../../common/index.ts';
import { MissingVariable, Values } from '../../flow/index.ts';
import type { Stack } from '../../stack/index.ts';

/** Returns a function that replaces each of these secrets by `${NAME}`. Throws if one of them is not set. */
export function concealer(names: string[], stack?: Stack): (text: string) => string {
  const values = new Values({ secrets: [] }, stack);
  return masker(
    names.map((name) => {
      const secret = values.variable(name);
      if (!secret) throw new MissingVariable(name);
      return [secret, `\${${name}}`];
    }),
  );
}
