// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { expect, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { builtInReader } from './compose-reader.ts';

async function read(texts, { variables = {}, profiles } = {}) {
  const files = [texts].flat().map((text) => tempFile('compose.yml', text));
  return (await builtInReader.resolve({ files, variables, profiles })).services;
}

const tcp = (target, published) => ({ target, published, protocol: 'tcp' });

test('reads anchors, both forms of ports and of the environment, and quoted commands', async () => {
  const { web } = await read(
    `
x-common: &common { environment: ["A=1=2", "B", "C"] }
services:
  web:
    <<: *common
    ports: ["127.0.0.1:$WEB_PORT:80/tcp", 81, { target: 82, published: "9082" }]
    x-process: { command: 'node "my server.js"' }`,
    { variables: { WEB_PORT: '9080', C: 'from the shell' } },
  );

  expect(web).toMatchObject({
    environment: { A: '1=2', B: null, C: 'from the shell' },
    ports: [tcp(80, 9080), tcp(81), tcp(82, 9082)],
    'x-process': { command: ['node', 'my server.js'] },
  });
});

test.each([
  [{}, ['always', 'empty']],
  [{ profiles: ['extra'] }, ['always', 'empty', 'extra']],
  [{ variables: { COMPOSE_PROFILES: 'other, extra' } }, ['always', 'empty', 'extra']],
  [{ profiles: [], variables: { COMPOSE_PROFILES: 'extra' } }, ['always', 'empty']],
])('with %j, enables %j', async (request, enabled) => {
  const services = await read(
    'services: { always: {}, empty: { profiles: [] }, extra: { profiles: [extra] } }',
    request,
  );

  expect(Object.keys(services)).toEqual(enabled);
});

test.each([
  ['services:\n  web: [', /compose\.yml: .* at line 2/],
  ['', 'compose.yml: expected a map with the key "services"'],
  ['services: { web: { ports: ["http:80"] } }', 'services.web.ports.0.published: "http" is not a port number'],
  ['services: { web: { x-process: { comand: x } } }', 'compose.yml: services.web.x-process'],
  ['services: { web: { ports: ["82-80"] } }', 'services.web.ports.0.target: the range 82-80 ends before it starts'],
  ['services: { a: { extends: a } }', 'services.a.extends: a extends itself'],
  ['include: [web.yml]', 'compose.yml: the process runtime cannot honour include'],
])('names the file and the cause for %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('reads ranges, UDP and IPv6', async () => {
  const { web } = await read('services: { web: { ports: ["9080-9081:80-81", "53:53/udp", "[::1]:${A:-9082}:82"] } }');

  expect(web.ports).toEqual([tcp(80, 9080), tcp(81, 9081), { ...tcp(53, 53), protocol: 'udp' }, tcp(82, 9082)]);
});

test('lays files over each other, and a service over the one that it extends', async () => {
  const base = `
services:
  common: { profiles: [never], environment: [A=base, B=base], volumes: ["./a:/a:ro", "./b:/b"] }
  web: { extends: common, profiles: !reset [], container_name: web, ports: ["80:80"], command: [a, b], expose: [1] }`;
  const override = `
services:
  web:
    container_name: !reset null
    ports: !override ["81:80"]
    command: [c]
    expose: [2]
    environment: { B: override }
    volumes: [/b]`;

  expect((await read([base, override])).web).toEqual({
    ports: [tcp(80, 81)],
    command: ['c'],
    expose: [1, 2],
    environment: { A: 'base', B: 'override' },
    volumes: [
      { type: 'bind', source: './a', target: '/a', read_only: true },
      { type: 'volume', target: '/b' },
    ],
    depends_on: {},
  });
});
