import type { Bug } from '../mutation/planted/mutant.ts';

export const bugs: Bug[] = [
  {
    name: 'session-outlives-sign-out',
    file: 'backend/src/auth/routes.ts',
    find: "    endSession(db, request.cookies[SESSION_COOKIE] ?? '');\n    return reply.clearCookie",
    replacement: '    return reply.clearCookie',
    tag: '@login-07',
  },
  {
    name: 'session-never-expires',
    file: 'backend/src/auth/sessions.ts',
    find: 'token_hash = ? AND expires_at > ?',
    replacement: 'token_hash = ? AND sessions.created_at <= ?',
    tag: '@login-06',
  },
  {
    name: 'error-reveals-account',
    file: 'backend/src/auth/sign-in.ts',
    find: "'The username or password is wrong.'",
    replacement: "local ? 'The password is wrong.' : 'The username or password is wrong.'",
    tag: '@login-04',
  },
  {
    name: 'empty-sign-in-sent',
    file: 'frontend/src/auth/login-page.tsx',
    find: 'credentials.parse(values)',
    replacement: 'values',
    tag: '@login-05',
  },
  {
    name: 'request-retried-once',
    file: 'frontend/src/api/client.ts',
    find: '? [] : RETRY_WAITS_MS)',
    replacement: '? [] : RETRY_WAITS_MS.slice(1))',
    tag: '@login-10',
  },
  {
    name: 'user-remembered-after-sign-out',
    file: 'frontend/src/auth/session.ts',
    find: "  writePreference('user', null);\n",
    replacement: '',
    tag: '@login-07',
  },
];
