/* What the command line uses of the service, which offers the agent and replays over HTTP. */

export { DEFAULT_TENANT, keptToken, parseTokens, TOKENS_VARIABLE, type Tokens } from './tokens.ts';
