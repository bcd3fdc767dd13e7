import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type BrowserOptions,
  type Model,
  type ModelOptions,
  modelSettings,
  openModel,
  PROVIDERS,
  projectFilesOf,
} from '../agent/index.ts';
import { messageOf } from '../common/index.ts';
import { type LoadedFlow, MAPPING_NAME, readInputs, readMapping } from '../flow/index.ts';
import { parseTokens, TOKENS_VARIABLE, type Tokens } from './tokens.ts';

const SHORTEST_PUBLIC_TOKEN = 16;

/** Each option is named after its flag on the command line. */
export interface ServiceOptions extends BrowserOptions, ModelOptions {
  port: number;
  host: string;
  data?: string;
  maxRuns: number;
  maxPause: number;
  mapping?: string;
  flows?: string;
  file?: string[];
  connect?: string;
  /** This gets the errors that cannot be sent to any caller. */
  onFault(error: unknown): void;
}

export interface CheckedOptions {
  login?: LoadedFlow;
  /** The project's folder of flows, its mapping, and the files that may be uploaded. All paths are absolute. */
  project: { folder: string; mapping?: string; files: string[] };
  /** The tokens from the environment, if it has any. */
  tokens?: Tokens;
  /** The model, or the reason why there is none. */
  model: Model | string;
}

/** Reads and checks all that the options name, before anything starts. */
export async function checkOptions(options: ServiceOptions): Promise<CheckedOptions> {
  const { connect } = options;
  const { login } = readInputs([], options);
  const project = projectOf(options);
  if (project.mapping) readMapping(project.mapping);
  if (connect && !(URL.canParse(connect) && /^(ws|http)s?:/.test(connect)))
    throw new Error('--connect is not the address of a Playwright server. Write it like ws://browsers.internal:3000/.');
  return { login, project, tokens: givenTokens(options), model: await modelOrWhyNot(options) };
}

/** Without options, the flows and the mapping are where `agent` and `mcp` save and find them. */
function projectOf({ flows, mapping, login, file }: ServiceOptions): CheckedOptions['project'] {
  if (flows && !statSync(flows, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`--flows takes a folder, and there is no folder ${flows}.`);
  const beside = flows && existsSync(resolve(flows, MAPPING_NAME)) ? resolve(flows, MAPPING_NAME) : undefined;
  const usual = projectFilesOf({ mapping: mapping ?? beside, login, file });
  return { ...usual, folder: flows ? resolve(flows) : usual.folder };
}

function givenTokens({ host, onProgress }: ServiceOptions): Tokens | undefined {
  const text = process.env[TOKENS_VARIABLE];
  const tokens = text ? parseTokens(text) : undefined;
  if (/^(localhost|::1|127(\.\d+){3})$/.test(host)) return tokens;
  if ([...(tokens?.keys() ?? [])].some(({ length }) => length < SHORTEST_PUBLIC_TOKEN))
    throw new Error(
      `Beyond loopback, a token needs ${SHORTEST_PUBLIC_TOKEN} characters. Lengthen those in ${TOKENS_VARIABLE}.`,
    );
  onProgress('Other machines can reach this server, and it speaks plain HTTP. Put it behind a proxy with HTTPS.');
  return tokens;
}

/** Returns why there is no model if the options ask for none. If they ask for one that cannot be used, it throws. */
async function modelOrWhyNot(options: ModelOptions): Promise<Model | string> {
  const hasKey = Object.values(PROVIDERS).some(({ keys }) => keys.some((name) => process.env[name]?.trim()));
  try {
    return await openModel(modelSettings(options, process.env));
  } catch (error) {
    if (options.model || (hasKey && (options.modelUrl || options.price || options.budget))) throw error;
    return messageOf(error);
  }
}
