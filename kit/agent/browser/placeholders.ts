import { masker } from '../../common/index.ts';
import { MissingVariable, Values } from '../../flow/index.ts';
import type { Stack } from '../../stack/index.ts';

/** Returns a function that replaces each of these secrets by `${NAME}`. Throws if one of them is not set. */
export function concealer(names: string[], stack?: Stack): (text: string) => string {
  const values = new Values({ secrets: [] }, stack);
  const masks = new Map<string, string>();
  for (const name of names) if (!values.variable(name)) throw new MissingVariable(name);
  let mask = masker([]);
  // A stack that has been rebuilt may have new values, and the old ones stay secret.
  function addNewValues(): void {
    const known = masks.size;
    for (const name of names) {
      const secret = values.variable(name);
      if (secret) masks.set(secret, `\${${name}}`);
    }
    if (masks.size > known) mask = masker([...masks]);
  }
  addNewValues();
  return (text) => {
    addNewValues();
    return mask(text);
  };
}
