import { type Breakage, fails } from './breakage.ts';

const planted = (mutant, tag, category = 'assertion-mismatch'): Breakage => ({
  mutant,
  tests: [tag],
  label: fails(category),
});
const BEGIN_ATTEMPT = 'export function beginAttempt(db: Db, username: string, address: string): Attempt {';

/** Bugs in the real app, each under one test of its suite. */
export const ainventory: Record<string, Breakage> = {
  'error reveals the account': planted('error-reveals-account', '@login-04'),
  'adjustment not audited': planted('adjustment-not-audited', '@scan-02'),
  'unknown barcode not filled in': planted('unknown-barcode-not-filled-in', '@scan-03'),
  'overdraw not at the field': planted('overdraw-not-at-field', '@scan-11'),
  'UUID check skipped, under a fault': planted('uuid-check-skipped', '@sync-04'),
  'sign-in asks for a wrong table': planted(
    {
      file: 'backend/src/auth/throttle.ts',
      find: BEGIN_ATTEMPT,
      replacement: `${BEGIN_ATTEMPT} db.get('SELECT 1 FROM throttles');`,
    },
    '@login-02',
  ),
};
