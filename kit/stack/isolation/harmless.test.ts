// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import {
  docker,
  onDocker,
  projectWith,
  snapshotOf,
  stackOf,
  uniqueName,
  usersVolume,
} from '../../testing/docker-project.ts';
import { dockerObjects } from '../../testing/helpers.ts';

/*
 * The developer's own stack is up. Whatever the Compose file says, and wherever the start of a test stack fails, the
 * developer's containers, networks, volumes, images and files are the same afterwards, and nothing else is left.
 */

const RUNS = Number(process.env.FC_RUNS ?? 1);
const IMAGE = 'soundstage-sample';
/** It overwrites and deletes all that it can reach, says so, and listens. */
const VANDAL =
  'for place in /m/*; do echo harm > $$place; rm -rf $$place/*; echo harm > $$place/own; done 2>/dev/null; ' +
  'echo done; PORT=8080 exec node /app/service.mjs';

/** Each has the service that fails, and what the error then says. A late one starts after the others have done their worst. */
const FAILURES = {
  nowhere: { says: /^started$/ },
  'in reading the file': { service: { image: '${NO_SUCH_VARIABLE:?}' }, says: /NO_SUCH_VARIABLE/ },
  'in isolating it': { service: { image: IMAGE, network_mode: 'host' }, says: /has network_mode: host/ },
  'in building': { service: { build: { context: '.', dockerfile: 'Broken' } }, says: /compose build failed/ },
  'in copying a folder': {
    service: { image: 'kit-test-no-such-image', pull_policy: 'never', volumes: ['./data:/m/a'] },
    says: /could not be copied/,
  },
  'in creating the containers': { service: { image: IMAGE, cpuset: '999' }, says: /CPUs/ },
  'in starting one': {
    service: { image: IMAGE, entrypoint: ['/no/such/program'] },
    isLate: true,
    says: /no\/such\/program/,
  },
  'in a hook': {
    service: { image: IMAGE, environment: { PORT: 8080 }, post_start: [{ command: ['false'] }] },
    isLate: true,
    says: /hook exited/,
  },
  'in a job': {
    service: { image: IMAGE, entrypoint: ['false'], 'x-one-off': true },
    isLate: true,
    says: /exit code 1/,
  },
  'in waiting for health': {
    service: { image: IMAGE, environment: { PORT: 8080 }, healthcheck: { test: 'false' } },
    startupTimeout: 3000,
    says: /not healthy after/,
  },
  'by an interruption': { isInterrupted: true, says: /ended|abort|could not be started/ },
};

function developersStack() {
  const project = uniqueName('shop');
  const labels = (kind, key) => [
    `--label=com.docker.compose.project=${project}`,
    `--label=com.docker.compose.${kind}=${key}`,
  ];
  const volume = usersVolume(...labels('volume', 'data'));
  const [network, container, image] = [`${project}_default`, `${project}-web-1`, `${project}-web`];
  docker('tag', IMAGE, image);
  docker('network', 'create', '--internal', ...labels('network', 'default'), network);
  docker(
    'create',
    `--name=${container}`,
    `--network=${network}`,
    ...labels('service', 'web'),
    '--volume=/m/anonymous',
    image,
  );
  onTestFinished(
    () => void [docker('rm', '--volumes', container), docker('network', 'rm', network), docker('rmi', image)],
  );
  const state = () => ({
    objects: docker('inspect', container, network, volume.name),
    image: docker('inspect', '--format={{.Id}}', image),
    all: dockerObjects(project),
    content: volume.read(),
  });
  return { project, volume: volume.name, network, container, image, state };
}

function composeFiles({ project, volume, network, container, image }) {
  const some = (model) => fc.record(model, { requiredKeys: [] });
  const sources = ['data', 'data', 'other', './data', './data/db', './data/own', './missing/deep', '.', 'bound'];
  const mounts = fc
    .array(fc.tuple(fc.constantFrom(...sources), fc.constantFrom('', '', '', ':ro', ':z')), {
      minLength: 2,
      maxLength: 4,
    })
    .map((picked) => ['/m/anonymous', ...picked.map(([source, mode], index) => `${source}:/m/${index}${mode}`)]);
  const extras = some({
    restart: fc.constant('always'),
    networks: fc.constant(['lan']),
    ports: fc.constant(['18433:8080']),
  });
  const service = fc.tuple(mounts, extras).map(([volumes, more]) => ({
    ...{
      image: IMAGE,
      user: 'root',
      init: true,
      entrypoint: ['sh', '-c', VANDAL],
      labels: { 'soundstage.restartable': 'false' },
    },
    ...{ volumes, ...more, healthcheck: { test: 'true' }, expose: [8080] },
  }));
  const named = (name) => fc.constantFrom({ name }, { name, external: true }, null);
  return fc
    .record({
      web: service,
      db: service,
      ofWeb: fc.constantFrom({}, { container_name: container }, { image, build: '.', pull_policy: 'build' }),
      data: named(volume),
      other: named(volume),
      lan: named(network),
      projectName: fc.constantFrom('in the file', 'in .env', 'in the workflow'),
      isIncluded: fc.boolean(),
    })
    .map(({ web, db, ofWeb, data, other, lan, projectName, isIncluded }) => {
      const resources = {
        volumes: { data, other, bound: { driver_opts: { type: 'none', o: 'bind', device: './data' } } },
        networks: { lan },
      };
      const main = { ...(projectName === 'in the file' && { name: project }), services: { web: { ...web, ...ofWeb } } };
      return {
        main: isIncluded
          ? { ...main, include: ['db.yml'] }
          : { ...main, ...resources, services: { ...main.services, db } },
        included: { services: { db }, ...resources },
        dotenv: projectName === 'in .env' ? `COMPOSE_PROJECT_NAME=${project}` : '',
        env: projectName === 'in the workflow' ? { COMPOSE_PROJECT_NAME: project } : {},
      };
    });
}

async function startAndRemove(dir, { main, env }, { service, says, isLate, isInterrupted, startupTimeout }) {
  const depends_on = isLate ? { web: { condition: 'service_healthy' } } : {};
  const services = { ...(service && { failing: { ...service, depends_on } }), ...main.services };
  writeFileSync(join(dir, 'compose.yml'), JSON.stringify({ ...main, services }));
  const before = snapshotOf(dir);
  const stack = stackOf(dir, { env, startupTimeout });

  const outcome = stack.workflow.start().then(
    () => 'started',
    ({ message }) => message,
  );
  if (isInterrupted) await expect.poll(() => dockerObjects(stack.id), { timeout: 60_000 }).not.toEqual([]);
  else await outcome;
  // An anonymous volume does not have the stack's name.
  const mounted =
    docker('ps', '--all', '--no-trunc', `--filter=name=${stack.id}`, '--format={{.Mounts}}').match(
      /\b[\da-f]{64}\b/g,
    ) ?? [];
  expect(await stack.close()).toEqual([]);

  expect(await outcome).toMatch(says);
  if (isLate || (await outcome) === 'started') expect(stack.log('web')).toContain('done');
  expect([stack.id, ...mounted].flatMap(dockerObjects)).toEqual([]);
  expect(snapshotOf(dir)).toEqual(before);
}

onDocker('a run harms nothing that it did not create', () => {
  test.each(Object.entries(FAILURES).map(([where, failure], seed) => ({ where, failure, seed })))(
    'when it fails $where',
    { timeout: 90_000 * RUNS },
    async ({ failure, seed }) => {
      const developers = developersStack();
      const before = developers.state();
      const property = fc.asyncProperty(composeFiles(developers), async (files) => {
        const dir = projectWith({
          'db.yml': files.included,
          '.env': files.dotenv,
          'data/own': 'precious',
          'data/db/PG_VERSION': '17',
          Dockerfile: `FROM ${IMAGE}\nLABEL built=for-a-stack\n`,
          Broken: `FROM ${IMAGE}\nCOPY no-such-file /\n`,
        });
        onTestFinished(() => removeImagesBuiltFor(dir));
        await startAndRemove(dir, files, failure);

        expect(developers.state()).toEqual(before);
      });

      await fc.assert(property, { seed, numRuns: RUNS, endOnFailure: true });
    },
  );
});

/** The kit keeps these for the next run, and this folder has none. */
function removeImagesBuiltFor(dir) {
  const place = createHash('sha256').update(join(dir, 'compose.yml')).digest('hex').slice(0, 8);
  const images = docker('images', '--format={{.Repository}}:{{.Tag}}', `soundstage-${place}-*`);
  if (images) docker('rmi', ...images.split('\n'));
}
