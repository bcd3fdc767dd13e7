import { join } from 'node:path';
import { Blocked } from '../blocked.ts';
import { IS_WINDOWS } from '../processes/process-tree.ts';
import { findProgram } from './programs.ts';

/** That of the active virtual environment, else of the project's own, else the one on the PATH. */
export function findPython(dir: string): string {
  const environments = [process.env.VIRTUAL_ENV ?? [], ['.venv', 'venv', 'env'].map((name) => join(dir, name))].flat();
  const folders = environments.map((environment) => join(environment, IS_WINDOWS ? 'Scripts' : 'bin'));
  // On Windows, `python3` is often only a link to the Store.
  const python = findProgram(['python'], folders) ?? findProgram(IS_WINDOWS ? ['python', 'py'] : ['python3', 'python']);
  if (!python)
    throw new Blocked('This project needs Python, and there is none on the PATH.', 'Install Python 3.', {
      kind: 'missing-program',
    });
  return python;
}
