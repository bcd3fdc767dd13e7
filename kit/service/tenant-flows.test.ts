import { expect, test } from 'vitest';
import { OriginAllowlist } from '../agent/browser/origin-allowlist.ts';
import { folder } from '../flow/testing/site.ts';
import { TenantFlows } from './tenant-flows.ts';

const baseUrl = 'http://127.0.0.1:3000';
const MAPPING = 'version: 1\npages:\n  home: { path: /start, elements: {} }';
const files = folder({ 'ours.yml': MAPPING });
const rules = { baseUrl, allowlist: new OriginAllowlist([baseUrl]), secrets: ['PIN'], mapping: files.path('ours.yml') };
const flows = new TenantFlows(files.path('flows'), rules);
const load = (step, head = '') => flows.load(`version: 1\n${head}\nsteps:\n  - ${step}\n  - expectUrl: /`);

test("a flow can use the server's secrets and mapping", () => {
  expect(load('{ fill: { label: PIN }, with: "${PIN}" }', 'secrets: [PIN]').secrets).toEqual(['PIN']);
  expect(load('goTo: home').steps[0].goTo).toBe('/start');
});

test.each([
  ['{ checkpoint: x, run: echo }', '', 'line 4: a checkpoint'],
  ['include: ../ours.yml', '', 'cannot be included'],
  ['goTo: /', 'mapping: ../ours.yml', 'cannot be named'],
  ['{ fill: { label: PIN }, with: "x${PIN}" }', 'secrets: [PIN]', 'alone, into a password field'],
  ['goTo: /', 'secrets: [HOME]', '--secret HOME'],
  ['goTo: /${there}', 'variables: { there: "${env:HOME}" }', 'only the declared secrets'],
  ['{ upload: { label: File }, file: ../ours.yml }', '', 'not given for uploading'],
  ['goTo: http://127.0.0.1:3001/', '', 'allowed origin'],
  ['goTo: file:///ours.yml', '', 'allowed origin'],
])('%s %s is refused', (step, head, cause) => {
  expect(() => load(step, head)).toThrow(cause);
});
