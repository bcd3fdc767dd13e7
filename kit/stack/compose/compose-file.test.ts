import { expect, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { ComposeFile } from './compose-file.ts';

const open = (text, profiles = []) => new ComposeFile([tempFile('compose.yml', text)], profiles);

test('reads anchors, profiles, both forms of ports and of the environment, and quoted commands', () => {
  const file = open(
    `
x-common: &common { environment: ["A=1=2", "B"] }
services:
  web:
    <<: *common
    ports: ["127.0.0.1:$WEB_PORT:80/tcp", 81, { target: 82, published: "9082" }]
    x-process: { command: 'node "my server.js"' }
  off: { profiles: [other], ports: ["$OFF_PORT:80"] }
  on: { profiles: [extra] }`,
    ['extra'],
  );

  expect(file.portVariables()).toEqual(['WEB_PORT']);
  const services = file.services({ WEB_PORT: '9080' });
  expect(Object.keys(services)).toEqual(['web', 'on']);
  expect(services.web).toMatchObject({
    environment: { A: '1=2', B: null },
    ports: [{ target: 80, published: 9080 }, { target: 81 }, { target: 82, published: 9082 }],
    'x-process': { command: ['node', 'my server.js'] },
  });
});

test.each([
  ['services:\n  web: [', /compose\.yml: .* at line 2/],
  ['', 'compose.yml: expected a map with the key "services"'],
  ['services: { web: { ports: ["http:80"] } }', 'services.web.ports.0.published: "http" is not a port number'],
  ['services: { web: { x-process: { comand: x } } }', 'compose.yml: services.web.x-process'],
  ['services: { web: { ports: ["1-9999"] } }', 'services.web.ports.0.target: give a range of 1 to 100 ports'],
  ['services: { web: { depends_on: [db] }, db: { profiles: [db] } }', 'services.web.depends_on: "db" is no enabled'],
  ['services: { a: { depends_on: [b] }, b: { depends_on: [a] } }', 'these wait for each other: a → b → a'],
  ['services: { a: { extends: a } }', 'services.a.extends: a extends itself'],
])('names the file and the cause for %j', (text, message) => {
  expect(() => open(text).services({})).toThrow(message);
});

test('refuses a profile that no service has', () => {
  expect(() => open('services: { web: {} }', ['ldpa'])).toThrow('no service has the profile "ldpa"');
});

test('reads ranges, leaves out UDP, and manages only the variables on the host side', () => {
  const file = open(
    `services: { web: { ports: ["9080-9081:80-81", "53:53/udp", "[::1]:\${WEB_PORT:-1}:\${INNER_PORT:-82}"] } }`,
  );

  expect(file.portVariables()).toEqual(['WEB_PORT']);
  expect(file.services({ WEB_PORT: '9082' }).web.ports).toEqual(
    [80, 81, 82].map((target) => ({ target, published: 9000 + target })),
  );
});

test('lays files over each other, and a service over the one that it extends', () => {
  const base = `
services:
  common: { profiles: [never], environment: [A=base, B=base], volumes: ["./a:/a", "./b:/b"] }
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

  const { web } = new ComposeFile([tempFile('a.yml', base), tempFile('b.yml', override)], []).services({});
  expect(web).toEqual({
    ports: [{ target: 80, published: 81 }],
    command: ['c'],
    expose: [1, 2],
    environment: { A: 'base', B: 'override' },
    volumes: ['./a:/a', '/b'],
    depends_on: {},
  });
});

test('drops an optional dependency that is not enabled', () => {
  const file = open('services: { web: { depends_on: { db: { required: false } } }, db: { profiles: [db] } }');

  expect(file.services({}).web.depends_on).toEqual({});
});
