/* What the other parts use of terminal tests. Users import `api.ts` or `core.ts`. */

export { startTerminal } from './pty/pty-terminal.ts';
