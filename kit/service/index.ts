/* What the command line uses of the service, which offers the agent and replays over HTTP. */

export type { ServiceOptions } from './options.ts';
export { withService } from './service.ts';
