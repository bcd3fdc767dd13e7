import { mustRun, SetupError, step, succeeds } from './shell.mjs';

/** @typedef {{ apt: string[], dnf: string[], brew?: string[] }} PackageNames */

export const isRoot = process.getuid?.() === 0;

/**
 * Installs system packages as root. Anyone else gets the one command to run: the set-up never calls sudo.
 * @param {string} what What is missing.
 * @param {PackageNames} names
 * @param {string} [otherwise] Other ways out.
 */
export async function installSystemPackages(what, names, otherwise = '') {
  /** @param {string} advice */
  const explain = (advice) => [`${what} is missing. ${advice}`, otherwise].filter(Boolean).join('\n');
  const commands = commandsFor(names);
  if (!commands) throw new SetupError(explain("Install it with your system's package manager."));

  const needsRoot = commands[0]?.[0] !== 'brew';
  if (!isRoot || !needsRoot) {
    const line = commands.map((command) => [...(needsRoot ? ['sudo'] : []), ...command].join(' ')).join(' && ');
    throw new SetupError(explain(`Install it with${needsRoot ? '' : ' Homebrew'}:\n\n  ${line}\n`));
  }
  await step(
    `${what} is missing. Running as root, so installing system packages: ${commands.at(-1)?.join(' ')}`,
    async () => {
      for (const command of commands) {
        await mustRun(command, explain('It could not be installed.'), {
          env: { DEBIAN_FRONTEND: 'noninteractive' },
          quiet: true,
        });
      }
    },
  );
}

/** @param {PackageNames} names */
function commandsFor({ apt, dnf, brew }) {
  if (succeeds(['apt-get', '--version'])) {
    return [
      ['apt-get', 'update', '-qq'],
      ['apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...apt],
    ];
  }
  if (succeeds(['dnf', '--version'])) return [['dnf', 'install', '-y', ...dnf]];
  return brew && process.platform === 'darwin' ? [['brew', 'install', ...brew]] : undefined;
}
