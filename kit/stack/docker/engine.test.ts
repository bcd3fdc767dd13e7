import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { supervisorIn, userProject } from '../../testing/command-line.ts';
import { onDocker, server } from '../../testing/docker-project.ts';
import { dockerObjects, isAlive, tempDir } from '../../testing/helpers.ts';
import { chooseRuntime } from '../choose-runtime.ts';
import { currentEngine } from './engine.ts';

/** What `auto` says, with a `docker` command that runs this script, or with none. */
function autoSays(script) {
  const folder = tempDir();
  if (script) writeFileSync(join(folder, 'docker'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  vi.stubEnv('E2E_RUNTIME', 'auto');
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  try {
    expect(chooseRuntime()).toBe('process');
    return write.mock.calls.join('');
  } finally {
    write.mockRestore();
    vi.unstubAllEnvs();
  }
}

const contextAt = (host) => `[ $1 = context ] && echo '{"Endpoints":{"docker":{"Host":"${host}"}}}' && exit`;

test.skipIf(process.platform === 'win32').each([
  [`${contextAt('unix:///colima.sock')}\nexit 1`, 'no Docker engine answers at unix:///colima.sock. Start Docker'],
  ['echo "permission denied while trying to connect" >&2; exit 1', 'this user may not use the Docker engine'],
  ['[ $1 != compose ]', 'Docker has no "compose" command'],
  [`${contextAt('ssh://builder')}\nexit 0`, 'the Docker engine at ssh://builder is on another machine'],
])('auto says why it passes over an installed Docker (%#)', (script, cause) => {
  expect(autoSays(script)).toContain(`Docker is not used, because ${cause}`);
});

test('auto says nothing where Docker is not installed', () => {
  expect(autoSays()).toBe('');
});

onDocker('without DOCKER_HOST', () => {
  test('the engine of the current context is used, and cleaned up after the context has changed', async () => {
    const [config, { DOCKER_HOST }] = [tempDir(), currentEngine()];
    const plugins = join(process.env.DOCKER_CONFIG ?? join(homedir(), '.docker'), 'cli-plugins');
    if (existsSync(plugins)) symlinkSync(plugins, join(config, 'cli-plugins'));
    const env = { DOCKER_CONFIG: config, DOCKER_HOST: undefined, DOCKER_CONTEXT: undefined, E2E_RUNTIME: 'auto' };
    const useContext = (name, host) => {
      const options = { env: { ...process.env, ...env }, stdio: 'ignore' };
      execFileSync('docker', ['context', 'create', name, `--docker=host=${host}`], options);
      execFileSync('docker', ['context', 'use', name], options);
    };
    const { call, temp, read } = userProject(
      {
        'compose.yml': JSON.stringify({ services: { web: { ...server, ports: ['8080:8080'] } } }),
        'soundstage.config.mjs': "export default { composeFile: 'compose.yml', workflows: [{ name: 'shop' }] };",
      },
      env,
    );
    onTestFinished(() => call('down'));

    useContext('colima', DOCKER_HOST);
    const { stdout, stderr } = await call('up', '--json');
    expect(stderr).toContain('Stacks run on the docker runtime');
    expect((await fetch(JSON.parse(stdout).urls.web[0])).status).toBe(200);

    const [id] = /soundstage-\w+/.exec(read('.soundstage/logs/supervisor.log'));
    const supervisor = supervisorIn(temp);
    process.kill(supervisor, 'SIGKILL');
    await expect.poll(() => isAlive(supervisor)).toBe(false);
    expect(dockerObjects(id)).toHaveLength(2);
    useContext('stopped', `unix://${join(config, 'no.sock').replaceAll(' ', '')}`);
    await call('down');
    expect(dockerObjects(id)).toEqual([]);
  });
});
