/* What the other parts use of terminal tests. Users import `api.ts` or `core.ts`. */

export { canRun, NOT_INHERITED } from './processes/program.ts';
export { startTerminal } from './pty/pty-session.ts';
