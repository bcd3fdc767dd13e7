import { REDACTED } from '../../common/index.ts';
import { type Locator, ROLES, type Role } from '../format/locator.ts';
import type { ScannedElement } from './scan-result.ts';

const LONGEST = 80;
/** These roles are specific enough to locate an element that has no name. */
const TELLING =
  /^(status|alert|progressbar|timer|dialog|searchbox|textbox|combobox|spinbutton|checkbox|button|heading)$/;

/** Returns the semantic locators that may find an element, best first. None of them relies on position. */
export function locatorsFor({ fingerprint, label, scopes, kind }: ScannedElement): Locator[] {
  const { name, text, placeholder, testId } = fingerprint;
  const role = asRole(fingerprint.role);
  const isStatus = role === 'status' || role === 'timer';
  const named: Locator[] = [
    { role, name: name ?? text },
    { label },
    { placeholder },
    // A flow checks the text of content, so content is better located by a test id.
    ...(kind === 'content' ? [{ testId }, { text: isStatus ? undefined : text }] : [{ text }, { testId }]),
  ].filter(isUsable);
  const bare: Locator[] = role && TELLING.test(role) && !name && (isStatus || !text) ? [{ role }] : [];
  const around = scopes
    .map(({ role, name, testId }): Locator => (testId ? { testId } : { role: asRole(role), ...(name && { name }) }))
    .filter(isUsable);
  const scoped = (own: Locator[]): Locator[] => around.flatMap((within) => own.map((one) => ({ ...one, within })));
  return [...named, ...scoped(named), ...scoped(bare), ...bare];
}

export const asRole = (role: string | undefined): Role | undefined => ROLES.find((known) => known === role);

export function isUsable(locator: Locator): boolean {
  return Object.values(locator).every(
    (text) => text === true || (text !== undefined && text.length <= LONGEST && !text.includes(REDACTED)),
  );
}
