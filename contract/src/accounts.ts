import * as z from 'zod';
import { requiredText } from './text.ts';

/** From the least rights to the most. Each includes those before it. */
export const ROLES = ['viewer', 'member', 'admin'] as const;
export const role = z.enum(ROLES, 'Choose a role.');
export type Role = z.infer<typeof role>;

export function hasRole(actual: Role, needed: Role): boolean {
  return ROLES.indexOf(actual) >= ROLES.indexOf(needed);
}

export const user = z.object({
  id: z.string(),
  username: z.string(),
  name: z.string(),
  email: z.string(),
  source: z.enum(['local', 'directory', 'token']),
  role,
});
export type User = z.infer<typeof user>;

const MAX_PASSWORD = 1024;
const tooLong = `Use at most ${MAX_PASSWORD} characters.`;

export const credentials = z.object({
  username: requiredText(254, 'Enter your username.'),
  password: z.string('Enter your password.').min(1, 'Enter your password.').max(MAX_PASSWORD, tooLong),
});
export type Credentials = z.infer<typeof credentials>;

const newPassword = z.string('Enter a password.').min(10, 'Use at least 10 characters.').max(MAX_PASSWORD, tooLong);

export const newAccount = z.object({
  name: requiredText(100, 'Enter a name.'),
  username: requiredText(64, 'Enter a username.').regex(
    /^[\p{L}\p{N}._-]*$/u,
    'Use letters, digits, ".", "_" and "-".',
  ),
  email: requiredText(254, 'Enter an email address.').pipe(z.email('Enter an address such as name@example.org.')),
  password: newPassword,
});
export type NewAccount = z.infer<typeof newAccount>;

export const newUser = newAccount.extend({ role });
export type NewUser = z.infer<typeof newUser>;

export const userChange = z.strictObject(newUser.shape).partial();
export const blockChange = z.strictObject({ directoryId: z.string().min(1).max(1000), blocked: z.boolean() });
export const passwordChange = z.object({ currentPassword: credentials.shape.password, password: newPassword });

export const userList = z.object({
  users: z.array(
    user.extend({
      /** Null for someone in the directory who has never signed in. */
      id: z.string().nullable(),
      /** Null when none of their directory groups gives a role. */
      role: role.nullable(),
      sessions: z.number(),
      /** The directory's lasting id. It is null for a local account. */
      directoryId: z.string().nullable(),
      blocked: z.boolean(),
    }),
  ),
  /** Why only those directory users are listed who have signed in before, or are blocked. */
  directoryProblem: z.string().optional(),
});
export type UserList = z.infer<typeof userList>;
