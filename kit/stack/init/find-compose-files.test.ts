import { expect, test, vi } from 'vitest';
import { projectWith } from '../../testing/docker-project.ts';
import { findComposeFiles } from './find-compose-files.ts';

const folderWith = (paths, more = {}) =>
  projectWith({ ...Object.fromEntries(paths.map((path) => [path, ''])), ...more });

test.each([
  [['compose.yml', 'docker/compose.yml'], ['compose.yml']],
  [['.devcontainer/compose.yaml', 'other-project/compose.yml'], ['.devcontainer/compose.yaml']],
  [['docker/docker-compose.dev.yml'], ['docker/docker-compose.dev.yml']],
  [
    ['deploy/compose.yml', 'deploy/compose.override.yml'],
    ['deploy/compose.yml', 'deploy/compose.override.yml'],
  ],
  [['docker'], []],
])('among %j it takes %j', (paths, expected) => {
  expect(findComposeFiles(folderWith(paths))).toEqual(expected);
});

test('it asks where several folders have one', () => {
  expect(() => findComposeFiles(folderWith(['docker/compose.yml', '.devcontainer/compose.yml']))).toThrow(
    'several Compose files: .devcontainer/compose.yml, docker/compose.yml. Choose with --compose.',
  );
});

test('COMPOSE_FILE wins, from .env or from the shell', () => {
  const dir = folderWith(['compose.yml'], { '.env': 'COMPOSE_PATH_SEPARATOR=,\nCOMPOSE_FILE=base.yml,local.yml' });
  expect(findComposeFiles(dir)).toEqual(['base.yml', 'local.yml']);

  vi.stubEnv('COMPOSE_FILE', 'ci.yml');
  expect(findComposeFiles(dir)).toEqual(['ci.yml']);
});
