import { dirname, relative, resolve, sep } from 'node:path';
import { schemeOf } from '../../stack/addresses.ts';
import { dockerProblem } from '../../stack/choose-runtime.ts';
import { readProjectEnv } from '../../stack/compose/compose-env.ts';
import { type Project, readProject } from '../../stack/compose/project.ts';
import { isolate } from './isolate.ts';
import { liftPorts, type ManagedPort } from './lift-ports.ts';
import { firstSpec, type Scaffold, soundstageConfig } from './templates.ts';

const OVERRIDE_FILE = 'compose.soundstage.yml';
/** The likeliest names of the service that a browser opens, the likeliest first. */
const FRONT_DOORS = [/proxy|nginx|caddy|gateway/, /front|client|^ui$|^www$/, /web/, /app|site/, /api|server|backend/];

/** A first workflow for the user's own Compose files. */
export function projectScaffold(paths: string[], testDir: string): Scaffold {
  const project = readProject(paths.map((path) => resolve(path)));
  const [composeFile = '', ...overrides] = paths.map((path) => relative('.', path).split(sep).join('/'));
  const enabled = Object.keys(project.services).filter((name) => !project.services[name]?.profiles);
  const profiles = [...new Set(Object.values(project.services).flatMap((service) => service.profiles ?? []))];
  const ports = liftPorts(project);
  const web = frontDoor(ports.managed.filter(({ service }) => enabled.includes(service)));
  const { text, notes } = isolate(project, ports);
  const envFile = `${testDir}/smoke.env`;
  const unset = unsetVariables(project, dirname(composeFile), ports.managed);

  if (web)
    notes.push(`Tests open ${web}. If that is the wrong service, change baseUrlService in soundstage.config.ts.`);
  if (enabled.length === 0) notes.push('Every service has a profile. Enable some in soundstage.config.ts.');
  if (unset.length > 0) notes.push(`Give these a value in ${envFile}: ${unset.join(', ')}.`);
  const needsDocker = enabled.some((name) => !project.services[name]?.['x-process']);
  const noDocker = needsDocker && dockerProblem();
  if (noDocker) notes.push(`This stack needs Docker, but ${noDocker}, or give each service an x-process block.`);

  return {
    notes,
    files: {
      [OVERRIDE_FILE]: text,
      'soundstage.config.ts': soundstageConfig({
        composeFile,
        overrideFiles: [...overrides, OVERRIDE_FILE],
        web,
        envFile,
        profiles,
      }),
      [envFile]: envText(ports.managed, unset),
      [`${testDir}/smoke.spec.ts`]: firstSpec(web, enabled),
    },
  };
}

function frontDoor(ports: ManagedPort[]): string | undefined {
  const firstPorts = ports.filter((port) => port === ports.find(({ service }) => service === port.service));
  const names = firstPorts.filter(({ target }) => schemeOf(Number(target)) === 'http').map(({ service }) => service);
  return FRONT_DOORS.map((pattern) => names.find((name) => pattern.test(name))).find(Boolean) ?? names[0];
}

/** Those with no default, and no value in `.env` or the shell. */
function unsetVariables(project: Project, folder: string, ports: ManagedPort[]): string[] {
  const known = { ...readProjectEnv(folder, process.env), ...process.env, STACK_DIR: '' };
  const values = Object.values(project.services).map((service) => ({ ...service, ports: undefined }));
  const uses = JSON.stringify(values)
    .replaceAll('$$', '')
    .matchAll(/\$(?:([A-Za-z_]\w*)|\{(\w+)(?:\}|:?\?))/g);
  const names = new Set([...uses].map(([, bare, braced]) => bare ?? braced ?? ''));
  return [...names].filter((name) => !(name in known) && !ports.some(({ variable }) => variable === name));
}

function envText(ports: ManagedPort[], unset: string[]): string {
  return [
    "# This workflow's variables for the Compose files. They win over the shell and over .env.",
    ...(ports.length > 0 ? ['', '# A port that is left empty gets a free one.'] : []),
    ...new Set(ports.map(({ variable }) => `${variable}=`)),
    ...(unset.length > 0 ? ['', '# The Compose file uses these, and they have no value yet.'] : []),
    ...unset.map((name) => `# ${name}=`),
    '',
  ].join('\n');
}
