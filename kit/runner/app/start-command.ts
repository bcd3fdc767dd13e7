import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { httpPortOf, isLocal } from '../../common/index.ts';
import { readPackageJson } from '../project/package-json.ts';
import { scriptInvocation } from '../project/package-manager.ts';
import { findPython, PYTHON_SETTINGS } from '../project/python.ts';
import type { Invocation } from '../project-process.ts';
import type { AppUrl } from './url.ts';

/** Finds the command that starts the app. The suite's folder is searched before the working folder. */
export async function findStartCommand(suiteDir: string, url: AppUrl): Promise<Invocation | undefined> {
  const chosen = process.env.E2E_START_CMD?.trim();
  if (chosen) return { program: chosen, shell: true, cwd: process.cwd() };

  for (const cwd of isLocal(url) ? [suiteDir, process.cwd()] : []) {
    const has = (file: string): boolean => existsSync(join(cwd, file));
    const script = ['dev', 'start'].find((name) => readPackageJson(cwd).scripts[name]);
    if (script) return scriptInvocation(script, cwd);
    if (has('manage.py')) {
      const host = new URL(url.href).hostname.replace(/.*localhost\.?$/, '127.0.0.1');
      // Django's reloader would keep running after the app has failed to start.
      const args = ['manage.py', 'runserver', '--noreload', `${host}:${httpPortOf(url)}`];
      return { program: findPython(cwd), args, cwd, env: PYTHON_SETTINGS };
    }
    if (has('main.go')) return { program: 'go', args: ['run', has('go.mod') ? '.' : 'main.go'], cwd };
  }
  return undefined;
}
