import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { type Model, type ModelOptions, modelSettings, needPeers, openModel, PROVIDERS } from '../../agent/index.ts';
import { messageOf } from '../../common/index.ts';
import { readMapping } from '../../flow/index.ts';
import { Interruption } from '../../runner/index.ts';
import { DEFAULT_TENANT, keptToken, parseTokens, TOKENS_VARIABLE, type Tokens } from '../../service/index.ts';
import { scratchFolder } from '../../stack/index.ts';
import type { BrowserFlags } from '../agent/options.ts';
import { withAppUnderTest } from '../flow/app.ts';
import { checkState, readInputs } from '../flow/inputs.ts';
import { print, say } from '../output.ts';

const SHORTEST_PUBLIC_TOKEN = 16;

export interface ServeOptions extends BrowserFlags, ModelOptions {
  port: number;
  host: string;
  data?: string;
  maxRuns: number;
  maxPause: number;
  mapping?: string;
  connect?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  needPeers('The service', [
    'fastify',
    '@fastify/swagger',
    '@fastify/swagger-ui',
    'fastify-type-provider-zod',
    'better-sqlite3',
  ]);
  const { host, port, state, headed, connect, mapping, maxRuns } = options;
  const { login } = readInputs([], options);
  if (state) checkState(state);
  if (mapping) readMapping(resolve(mapping));
  if (connect && !(URL.canParse(connect) && /^(ws|http)s?:/.test(connect)))
    throw new Error('--connect is no address of a Playwright server. Write it like ws://browsers.internal:3000/.');
  const given = givenTokens(host);
  const [model, { withService }, { openDataFolder }] = await Promise.all([
    modelOrWhyNot(options),
    import('../../service/service.ts'),
    import('../../service/store/database.ts'),
  ]);

  const data = openDataFolder(options.data ? resolve(options.data) : scratchFolder(process.cwd(), 'serve'));
  try {
    const own = given ? '' : keptToken(data.dir);
    const tokens = given ?? new Map([[own, DEFAULT_TENANT]]);
    await withAppUnderTest(
      options,
      { workflow: options.url ? undefined : login?.workflow, needsUrl: true },
      async (app) => {
        const interruption = new Interruption();
        const settings = {
          app,
          data,
          tokens,
          model,
          host,
          port,
          login,
          state,
          headed,
          connect,
          mapping,
          maxRuns,
          onFault,
        };
        const named = { origins: options.allowOrigin, secrets: options.secret ?? [], pauseSeconds: options.maxPause };
        await withService({ ...settings, ...named }, async (service) => {
          if (typeof model === 'string') say(`It only replays. ${model}`);
          say(`Browsers at once: ${service.maxRuns}. Data: ${data.dir}`);
          const origin = `http://${isIPv6(host) ? `[${host}]` : host}:${service.port}`;
          print(`Soundstage is at ${origin}/${own && `#token=${encodeURIComponent(own)}`}`);
          await interruption.asked;
          // The next start clears what this leaves.
          void interruption.insisted.then(() => process.exit(2));
        });
      },
    );
  } finally {
    data.close();
  }
}

function givenTokens(host: string): Tokens | undefined {
  const text = process.env[TOKENS_VARIABLE];
  const tokens = text ? parseTokens(text) : undefined;
  if (/^(localhost|::1|127(\.\d+){3})$/.test(host)) return tokens;
  if ([...(tokens?.keys() ?? [])].some(({ length }) => length < SHORTEST_PUBLIC_TOKEN))
    throw new Error(
      `Beyond loopback, a token needs ${SHORTEST_PUBLIC_TOKEN} characters. Lengthen those in ${TOKENS_VARIABLE}.`,
    );
  say('Other machines can reach this server, and it speaks plain HTTP. Put it behind a proxy with HTTPS.');
  return tokens;
}

/** A model that was asked for and cannot be had is an error. */
async function modelOrWhyNot(options: ModelOptions): Promise<Model | string> {
  const hasKey = Object.values(PROVIDERS).some(({ keys }) => keys.some((name) => process.env[name]?.trim()));
  try {
    return await openModel(modelSettings(options, process.env));
  } catch (error) {
    if (options.model || (hasKey && (options.modelUrl || options.price || options.budget))) throw error;
    return messageOf(error);
  }
}

function onFault(error: unknown): void {
  say((error instanceof Error && error.stack) || messageOf(error));
}
