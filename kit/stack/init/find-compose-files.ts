import { readdirSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import { readDotEnv } from '../compose/compose-env.ts';
import { statOf } from '../isolation/host-paths.ts';

/** The default names, in the order in which Compose looks for them. */
const DEFAULT_NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];
const USUAL_FOLDERS = ['.devcontainer', '.docker', 'compose', 'deploy', 'dev', 'docker', 'infra'];

/**
 * Finds the files that `docker compose` would read in `root`. If there are none, it finds the only file that is named
 * like a Compose file, in `root` or in one of the usual folders.
 */
export function findComposeFiles(root = '.'): string[] {
  const { COMPOSE_FILE, COMPOSE_PATH_SEPARATOR } = { ...readDotEnv(root, process.env), ...process.env };
  if (COMPOSE_FILE) return COMPOSE_FILE.split(COMPOSE_PATH_SEPARATOR || delimiter);
  const atTheTop = choicesIn(root, '.');
  const choices = atTheTop.length > 0 ? atTheTop : USUAL_FOLDERS.flatMap((folder) => choicesIn(root, folder));
  if (choices.length > 1)
    throw new Error(
      `There are several Compose files: ${choices.map(([file]) => file).join(', ')}. Choose with --compose.`,
    );
  return choices[0] ?? [];
}

/** Each choice is a Compose file with its override file, if it has one. */
function choicesIn(root: string, folder: string): string[][] {
  const names = statOf(join(root, folder))?.isDirectory() ? readdirSync(join(root, folder)) : [];
  const main = DEFAULT_NAMES.find((name) => names.includes(name));
  const override = DEFAULT_NAMES.map((name) => name.replace('.', '.override.')).find((name) => names.includes(name));
  const others = names.filter((name) => /^(docker-)?compose\b.*\.ya?ml$/.test(name)).map((name) => [name]);
  const choices = main ? [override ? [main, override] : [main]] : others;
  return choices.map((files) => files.map((name) => posix.join(folder, name)));
}
