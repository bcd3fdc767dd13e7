// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { dirname } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { loadRuntime } from '../choose-runtime.ts';
import { namesOf, readDeclaredStack } from './declared-stack.ts';
import { describeStack } from './describe-run.ts';

describe.each(inject('runtimes'))('on %s', (runtime) => {
  const runnable = runtime === 'docker' ? { image: 'shop' } : { 'x-process': { command: 'shop' } };

  async function read(services, { profiles, ...config } = {}) {
    const complete = Object.entries(services).map(([name, service]) => [name, { ...runnable, ...service }]);
    const composeFile = tempFile('compose.yml', JSON.stringify({ services: Object.fromEntries(complete) }));
    const selected = { config: { composeFile, ...config }, workflow: { name: 'shop', profiles } };
    return readDeclaredStack(
      describeStack(selected, dirname(composeFile)),
      await loadRuntime(runtime),
      dirname(composeFile),
    );
  }

  test.each([
    [
      { web: {}, off: { profiles: ['off'] } },
      { baseUrlService: 'frontend' },
      'compose.yml: baseUrlService is "frontend", which is no service here. Use one of ',
    ],
    [{ web: {} }, { profiles: ['ldpa'] }, 'no service has the profile "ldpa"'],
    [{ web: { profiles: ['off'] } }, {}, /no service/],
    [{ web: { depends_on: ['db'] }, db: { profiles: ['db'] } }, {}, /compose\.yml: .*web.*"db"/],
    [{ a: { depends_on: ['b'] }, b: { depends_on: ['a'] } }, {}, /[ab] (→|->) [ab] (→|->) [ab]/],
    [{ web: { ports: ['$WEB_PORT:80'] } }, { env: { WEB_PORT: 'http' } }, 'WEB_PORT is "http". Give a port'],
  ])('%j with %j is refused before a stack starts', async (services, config, message) => {
    await expect(read(services, config)).rejects.toThrow(message);
  });

  test('a value that Compose would cut is refused, with its line', async () => {
    const env_file = tempFile('web.env', 'A=1\nPASSWORD="plum"42');

    await expect(read({ web: { env_file } })).rejects.toThrow('web.env:2: the value of PASSWORD goes on after');
  });

  test('a baseUrlService and an optional dependency may be in a profile that is off', async () => {
    const optional = { db: { condition: 'service_started', required: false } };
    const { model } = await read({ web: { depends_on: optional }, db: { profiles: ['db'] } }, { baseUrlService: 'db' });

    expect(model.services.web.depends_on).toEqual({});
  });

  test("manages the variables on the host's side of the enabled services, also those that must be set", async () => {
    const { managedVariables } = await read({
      web: {
        ports: [
          '[::1]:${WEB_PORT:-1}:${INNER_PORT:-82}',
          { target: 83, published: '${LONG_PORT:?}' },
          '${FIRST_PORT:-84}-85:84-85',
        ],
      },
      off: { profiles: ['off'], ports: ['$OFF_PORT:80'] },
    });

    expect(namesOf(managedVariables)).toEqual(['WEB_PORT', 'LONG_PORT']);
  });

  test.runIf(runtime === 'docker').each([
    ['${DB_PORT:-5432}:5432', {}, []],
    ['${DB_PORT:-5432}:${DB_PORT:-5432}', {}, []],
    ['${DB_PORT:-5432}:5432', { DB_PORT: '' }, ['DB_PORT']],
    ['${DB_PORT:-15432}:5432', {}, ['DB_PORT']],
  ])('in %s with %j, it manages %j', async (port, env, managed) => {
    expect(namesOf((await read({ db: { ports: [port] } }, { env })).managedVariables)).toEqual(managed);
  });
});
