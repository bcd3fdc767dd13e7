import { succeeds } from './shell.mjs';
import { installSystemPackages } from './system-packages.mjs';

const PACKAGES = { apt: ['postgresql'], dnf: ['postgresql-server'], brew: ['postgresql'] };

/** Only the example needs it, and only on the process runtime. */
export async function ensurePostgresql() {
  if (succeeds(['sh', '-c', 'command -v initdb || ls /usr/lib/postgresql/*/bin/initdb'])) return;
  await installSystemPackages('PostgreSQL', PACKAGES, 'Or start Docker.');
}
