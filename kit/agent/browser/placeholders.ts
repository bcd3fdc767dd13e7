import { masker } from '../../common/index.ts';
import { MissingVariable, Values } from '../../flow/index.ts';
import type { Stack } from '../../stack/index.ts';

/** Makes the function that puts `${NAME}` in the place of each of these secrets. Throws for one that is not set. */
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
