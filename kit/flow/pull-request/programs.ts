import { execa } from 'execa';
import type { z } from 'zod';
import { oneLine } from '../../common/index.ts';

/** The timeout is long enough for an upload, or for a project's commit hooks. */
const TIMEOUT_MS = 600_000;
/** gh must ask nothing, and print its JSON without colours. */
const GH_ENV = { GH_PROMPT_DISABLED: '1', GH_FORCE_TTY: '', CLICOLOR_FORCE: '0', GH_DEBUG: '' };

/** Runs git or gh, with no shell, and returns its output. An error's message fits in the middle of a sentence. */
export async function run(program: 'git' | 'gh', args: string[], cwd: string, input = ''): Promise<string> {
  const env = program === 'gh' ? GH_ENV : {};
  const result = await execa(program, args, { cwd, input, env, timeout: TIMEOUT_MS, reject: false });
  if (!result.failed) return result.stdout;
  if (result.code === 'ENOENT') throw new Error(`${program} is not installed`);
  if (result.timedOut) throw new Error(`${program} did not end in time`);
  const said = oneLine(result.stderr || result.stdout || '');
  throw new Error(said ? `${program} said "${said}"` : `${program} failed (${result.exitCode ?? result.code})`);
}

/** Asks a `view` command for the fields of `shape`. */
export async function ghJson<Shape extends z.ZodObject>(
  args: string[],
  shape: Shape,
  cwd: string,
): Promise<z.output<Shape>> {
  const output = await run('gh', [...args, '--json', Object.keys(shape.shape).join(',')], cwd);
  try {
    return shape.parse(JSON.parse(output));
  } catch {
    throw new Error(`the answer of "gh ${args.slice(0, 2).join(' ')}" was not understood, and gh may be too old`);
  }
}
