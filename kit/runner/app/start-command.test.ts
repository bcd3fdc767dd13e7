import { basename, delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { project } from '../testing/project.ts';
import { findStartCommand } from './start-command.ts';

const PROGRAM = '#!/bin/sh';
const start = { 'package.json': { scripts: { start: 'serve' } } };

afterEach(() => void vi.unstubAllEnvs());

test.for([
  [{ ...start, 'manage.py': '' }, 'npm run start'],
  [{ ...start, 'pnpm-lock.yaml': '', 'bin/pnpm': PROGRAM }, 'pnpm run start'],
  [{ ...start, 'yarn.lock': '', 'bin/yarn': PROGRAM }, 'yarn run start'],
  [{ ...start, 'bun.lock': '', 'bin/bun': PROGRAM }, 'bun run --no-install start'],
  [{ 'manage.py': '', '.venv/bin/python': PROGRAM }, 'python manage.py runserver --noreload 127.0.0.1:8123'],
  [{ 'main.go': '', 'go.mod': '' }, 'go run .'],
])('%o starts with: %s', async ([files, expected]) => {
  const dir = project(files);
  vi.stubEnv('PATH', [join(dir, 'bin'), process.env.PATH].join(delimiter));

  const { program, args } = await findStartCommand(dir, { href: 'http://localhost:8123' });

  expect([basename(program), ...args].join(' ')).toBe(expected);
});
