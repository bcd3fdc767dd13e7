import { readdirSync } from 'node:fs';

/** The default names, in the order in which Compose looks for them. */
const DEFAULT_NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];

/** What `docker compose` would read in this folder, or else the only file that looks like one. */
export function findComposeFiles(): string[] {
  const names = readdirSync('.');
  const main = DEFAULT_NAMES.find((name) => names.includes(name));
  const override = DEFAULT_NAMES.map((name) => name.replace('.', '.override.')).find((name) => names.includes(name));
  if (main) return override ? [main, override] : [main];
  const others = names.filter((name) => /^(docker-)?compose\b.*\.ya?ml$/.test(name));
  if (others.length > 1)
    throw new Error(`There are several Compose files: ${others.join(', ')}. Choose with --compose.`);
  return others;
}
