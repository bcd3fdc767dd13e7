import { expect, test } from 'vitest';
import { OriginAllowlist } from '../agent/browser/origin-allowlist.ts';
import { loadFlow } from '../flow/format/load-flow.ts';
import { folder } from '../flow/testing/site.ts';
import { ProjectFlows } from './project-flows.ts';
import { TenantFlows } from './tenant-flows.ts';

const baseUrl = 'http://127.0.0.1:3000';
const MAPPING = 'version: 1\npages:\n  home: { path: /start, elements: {} }';
const files = folder({
  'ours.yml': MAPPING,
  'private.yml': 'version: 1\nsteps: [goTo: /private]',
  'photo.png': '',
  'project/login.yml': "version: 1\nsecrets: [OWN]\nsteps: [{ fill: { label: Key }, with: '${OWN}' }]",
  'project/open.flow.yml': 'version: 1\nsteps: [goTo: /open, expectUrl: /]',
  'project/shop/für 2.flow.yml': 'version: 1\nsteps: [{ checkpoint: Up, run: echo }]',
  'project/other.flow.yml': 'version: 1\nworkflow: other\nsteps: [expectUrl: /]',
  'project/wrong.flow.yml': 'version: 1\nsteps: [clik: x]',
});
const rules = {
  ...{ baseUrl, allowlist: new OriginAllowlist([], { baseUrl }), secrets: ['PIN'], workflow: 'shop' },
  mapping: files.path('ours.yml'),
  files: [files.path('photo.png')],
  login: loadFlow(files.path('project/login.yml'), { isPart: true }),
  project: new ProjectFlows(files.path('project')),
};
const flows = new TenantFlows(files.path('flows'), rules);
const trusting = new TenantFlows(files.path('trusting'), { ...rules, trustsProject: true });
const load = (step, head = '') => flows.load(`version: 1\n${head}\nsteps:\n  - ${step}\n  - expectUrl: /`);

test("a flow can use the server's secrets and mapping", () => {
  expect(load('{ fill: { label: PIN }, with: "${PIN}" }', 'secrets: [PIN]').secrets).toEqual(['PIN']);
  expect(load('goTo: home').steps[0].goTo).toBe('/start');
});

test('a flow can name the files that the server offers, from wherever it was saved', () => {
  const titles = (...args) => load(...args).steps.map(({ title }) => title);

  expect(load('goTo: home', 'mapping: ../../ours.yml').steps[0].goTo).toBe('/start');
  expect(titles('include: ../project/open.flow.yml')[0]).toBe('Go to /open');
  expect(titles('include: login.yml\n  - { upload: { label: File }, file: ../photo.png }')).toEqual([
    expect.stringMatching(/^Upload .*photo.png/),
    expect.stringContaining('URL'),
  ]);
});

test("the project's flows have ids, and run as they are written only where the owner trusts the tenants", () => {
  const problems = (reader) => rules.project.list().map((one) => reader.ofProject(one).name ?? reader.ofProject(one));

  expect(rules.project.list().map(({ test_case_id }) => test_case_id)).toEqual([
    'flow:open',
    'flow:other',
    expect.stringMatching(/^flow:shop:f_r_2@\w{8}$/),
    'flow:wrong',
  ]);
  expect(problems(flows)).toEqual([
    'open',
    'It is for the workflow other, and this server runs shop.',
    expect.stringMatching(/runs a command.*--flows/),
    expect.stringContaining('unknown step "clik"'),
  ]);
  expect(problems(trusting)[2]).toBe('für 2');
  expect(() => trusting.load('version: 1\nsteps: [{ checkpoint: x, run: echo }]')).toThrow('runs a command');
});

test.each([
  ['{ checkpoint: x, run: echo }', '', 'line 4: a checkpoint'],
  ['include: ../private.yml', '', 'line 4: that flow cannot be included'],
  ['goTo: /\n  - include: login.yml', '', 'line 5: that flow cannot be included'],
  ['{ include: login.yml, with: { a: b } }', '', 'cannot be included'],
  ['include: für 2.flow.yml', '', 'a checkpoint runs a command'],
  ["include: login.yml\n  - { fill: { label: Key }, with: '${OWN}' }", '', 'unknown variable'],
  ['goTo: /', 'mapping: ../private.yml', 'cannot be named'],
  ['{ fill: { label: PIN }, with: "x${PIN}" }', 'secrets: [PIN]', 'alone, into a password field'],
  ['goTo: /', 'secrets: [HOME]', '--secret HOME'],
  ['goTo: /${there}', 'variables: { there: "${env:HOME}" }', 'only the declared secrets'],
  ['{ upload: { label: File }, file: ../ours.yml }', '', 'not given for uploading'],
  ['goTo: http://127.0.0.1:3001/', '', 'allowed origin'],
  ['goTo: file:///ours.yml', '', 'allowed origin'],
])('%s %s is refused', (step, head, cause) => {
  expect(() => load(step, head)).toThrow(cause);
});
