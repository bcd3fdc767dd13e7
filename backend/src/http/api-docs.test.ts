import { readFileSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';

async function described() {
  const description = await (await testServer()).get('/api/openapi.json', { as: null });
  const routes = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => [`${method.toUpperCase()} ${path}`, route]),
  );
  return { description, routes: Object.fromEntries(routes) };
}

test('the description is valid OpenAPI, with the role, body and errors of a route', async () => {
  const { description, routes } = await described();

  expect(await new Validator().validate(description)).toEqual({ valid: true });
  expect(description.info).toEqual({
    title: 'aInventory',
    version: '1',
    description: expect.stringMatching(/^Made from the schemas.*AINVENTORY_ADMIN_TOKEN.*changes real data\.$/),
  });
  expect(description.components.securitySchemes).toEqual({
    token: { type: 'http', scheme: 'bearer' },
    cookie: { type: 'apiKey', in: 'cookie', name: 'ainventory_session' },
  });
  expect(routes['PUT /api/admin/database']).toMatchObject({
    tags: ['admin/database'],
    description: 'Needs the admin role.',
    security: [{ token: [] }, { cookie: [] }],
    responses: { default: { content: { 'application/json': { schema: { required: ['error'] } } } } },
  });
  expect(routes['GET /health']).toMatchObject({
    tags: ['server'],
    security: [],
    responses: { '2XX': { description: 'Success' } },
  });
  expect(routes['GET /health'].description).toBeFalsy();
  expect(routes['GET /api/items/{id}']).toMatchObject({ tags: ['items'], responses: { 200: {} } });
});

test('every route has a summary, and each one that takes a file can be tried with one', async () => {
  const { routes } = await described();
  const takesFile = ({ requestBody }) => requestBody?.content['application/octet-stream']?.schema.format === 'binary';
  const named = (isWanted) => Object.keys(routes).filter((name) => isWanted(routes[name]));

  expect(named(({ summary }) => !summary)).toEqual([]);
  expect(named(takesFile).sort()).toEqual(['POST /api/import', 'PUT /api/admin/database', 'PUT /api/extractions/{id}']);
  for (const { name, description } of routes['PUT /api/admin/database'].parameters)
    expect(description, name).toBeTruthy();
});

test("the routes in the manual's table exist, with the role and the options that it gives them", async () => {
  const { routes } = await described();
  const manual = readFileSync(new URL('../../../docs/ainventory/api.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| ((?:`[A-Z]+`, )?`[A-Z]+) (\/api\/[^`?]+)\??([^`]*)`[^|]*\| (\w*) ?\|/gm)];
  const withoutNames = (path) => path.replace(/:\w+|\{\w+\}/g, '*').replace('*/changes', '*/*');
  const byPattern = new Map(Object.entries(routes).map(([name, route]) => [withoutNames(name), route]));

  expect(rows.length).toBeGreaterThan(20);
  for (const [row, methods, path, query, role] of rows) {
    for (const method of methods.match(/[A-Z]+/g)) {
      const { summary, description = '', parameters = [] } = byPattern.get(withoutNames(`${method} ${path}`)) ?? {};
      expect([Boolean(summary), description], row).toEqual([true, role && `Needs the ${role} role.`]);
      expect(
        parameters.map(({ name }) => name),
        row,
      ).toEqual(expect.arrayContaining([...new URLSearchParams(query).keys()]));
    }
  }
});
