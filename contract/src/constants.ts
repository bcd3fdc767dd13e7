/* These can be imported without zod and the schemas, which take Node a fifth of a second to load. */

export { DEFAULT_SETTINGS } from './default-settings.ts';

export const SESSION_COOKIE = 'ainventory_session';
export const PROTOCOL_VERSION = 1;
export const PROVIDERS = ['gemini', 'claude'] as const;
