import { join } from 'node:path';
import { findProgram, IS_WINDOWS } from '../../common/index.ts';
import { missingProgram } from '../blocked-error.ts';
import type { RunContext } from '../run-context.ts';

/** These variables make Python print without delay, and leave no __pycache__ in the project. */
export const PYTHON_SETTINGS = { PYTHONUNBUFFERED: '1', PYTHONDONTWRITEBYTECODE: '1' };

/** Finds the Python of the active virtual environment, else of the project's own, else the one on the PATH. */
export function findPython(dir: string): string {
  const environments = [process.env.VIRTUAL_ENV ?? [], ['.venv', 'venv', 'env'].map((name) => join(dir, name))].flat();
  const folders = environments.map((environment) => join(environment, IS_WINDOWS ? 'Scripts' : 'bin'));
  // On Windows, `python3` is often only a link to the Store.
  const python = findProgram(['python'], folders) ?? findProgram(IS_WINDOWS ? ['python', 'py'] : ['python3', 'python']);
  if (!python) throw missingProgram('This project needs Python, and there is none on the PATH.', 'Install Python 3.');
  return python;
}

const LIST_IMPORTABLE =
  'import sys, importlib.util as u; print(*(n for n in sys.argv[1:] if getattr(u.find_spec(n), "origin", None)))';

/** Which of the modules are installed. Python runs outside the project, whose files could have the same names. */
export async function importableModules(python: string, modules: string[], context: RunContext): Promise<string[]> {
  const { output } = await context.capture({
    program: python,
    args: ['-c', LIST_IMPORTABLE, ...modules],
    cwd: context.tempDir,
  });
  return modules.filter((name) => output.split(/\s+/).includes(name));
}
