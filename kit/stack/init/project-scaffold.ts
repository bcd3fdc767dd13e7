import { dirname, relative, resolve, sep } from 'node:path';
import { messageOf } from '../../common/index.ts';
import { readDotEnv } from '../compose/compose-env.ts';
import type { ComposeFiles, ComposeReader, ModelRequest } from '../compose/model.ts';
import type { WrittenModel } from '../compose/written-model.ts';
import { dockerComposeReader } from '../docker/compose-reader.ts';
import { engineProblem, hasCompose } from '../docker/engine.ts';
import { findInseparable } from '../isolation/inseparable.ts';
import { portVariablesOf } from '../isolation/port-variables.ts';
import { builtInReader } from '../process/compose-reader.ts';
import { guessBaseUrlService } from './base-url-service.ts';
import { suggestedOverride } from './suggested-override.ts';
import { firstSpec, type Scaffold, soundstageConfig } from './templates.ts';

const OVERRIDE_FILE = 'compose.soundstage.yml';

/** Makes a first workflow for the user's own Compose files. */
export async function projectScaffold(paths: string[], testDir: string): Promise<Scaffold> {
  const reader = hasCompose() ? dockerComposeReader : builtInReader;
  const request = { files: paths.map((path) => resolve(path)) as ComposeFiles, variables: process.env };
  const asWritten = await reader.readAsWritten(request);
  const [composeFile = '', ...overrides] = paths.map((path) => relative('.', path).split(sep).join('/'));
  const enabled = Object.keys(asWritten.services).filter((name) => !asWritten.services[name]?.profiles?.length);
  const profiles = [...new Set(Object.values(asWritten.services).flatMap((service) => service.profiles ?? []))];
  const web = guessBaseUrlService(Object.fromEntries(enabled.map((name) => [name, asWritten.services[name] ?? {}])));
  const override = suggestedOverride(asWritten);
  const envFile = `${testDir}/smoke.env`;
  const unset = unsetVariables(asWritten, dirname(composeFile));

  const notes = await obstacles(reader, request);
  if (web)
    notes.push(`Tests open ${web}. If that is the wrong service, change baseUrlService in soundstage.config.ts.`);
  if (enabled.length === 0 && profiles.length > 0)
    notes.push('Every service has a profile. Enable some in soundstage.config.ts.');
  if (unset.length > 0) notes.push(`Give these a value in ${envFile}: ${unset.join(', ')}.`);
  const noDocker = enabled.some((name) => !asWritten.services[name]?.['x-process']) && engineProblem();
  if (noDocker)
    notes.push(
      `This stack needs Docker, but ${noDocker.cause}. ${noDocker.fix}, or give each service an x-process block.`,
    );

  const overrideFiles = [...overrides, ...(override ? [OVERRIDE_FILE] : [])];
  return {
    notes,
    files: {
      ...(override && { [OVERRIDE_FILE]: override }),
      'soundstage.config.ts': soundstageConfig({ composeFile, overrideFiles, web, envFile, profiles }),
      [envFile]: envText(unset),
      [`${testDir}/smoke.spec.ts`]: firstSpec(web, enabled),
    },
  };
}

/** Notes on what would stop the first run. */
async function obstacles(reader: ComposeReader, request: ModelRequest): Promise<string[]> {
  try {
    const { services } = await reader.resolve(request);
    return findInseparable(services, []).map((problem) => `No stack starts until this is changed: ${problem}`);
  } catch (error) {
    return [`The Compose file cannot be resolved yet. ${messageOf(error)}`];
  }
}

/** The variables with no default, and no value in `.env` or the shell. */
function unsetVariables(asWritten: WrittenModel, folder: string): string[] {
  const provided = ['STACK_DIR', 'COMPOSE_PROJECT_NAME', ...portVariablesOf(asWritten).map(({ name }) => name)];
  const known = { ...readDotEnv(folder, process.env), ...process.env };
  const uses = JSON.stringify(asWritten.services)
    .replaceAll('$$', '')
    .matchAll(/\$(?:([A-Za-z_]\w*)|\{(\w+)(?:\}|:?\?))/g);
  const names = new Set([...uses].map(([, bare, braced]) => bare ?? braced ?? ''));
  return [...names].filter((name) => !(name in known) && !provided.includes(name));
}

function envText(unset: string[]): string {
  return [
    "# This workflow's variables for the Compose files. They win over the shell and over .env.",
    ...(unset.length > 0 ? ['', '# The Compose file uses these, and they have no value yet.'] : []),
    ...unset.map((name) => `# ${name}=`),
    '',
  ].join('\n');
}
