import { newUser, type User, type UserList, user, userChange, userList } from '@ainventory/contract';
import * as z from 'zod';
import { DirectoryError } from '../auth/directory/connection.ts';
import { listMembers } from '../auth/directory/directory.ts';
import { hashPassword } from '../auth/passwords.ts';
import { endSessionsOf } from '../auth/sessions.ts';
import { addLocalUser, countLocalAdmins, findUser, setPasswordHash, setRole, USER_COLUMNS } from '../auth/users.ts';
import { now } from '../db/db.ts';
import type { App, Context } from '../http/context.ts';
import { ApiError, notFound } from '../http/errors.ts';
import { recordEvent } from '../inventory/audit.ts';

export function userRoutes(app: App, context: Context): void {
  const { db } = context;
  const config = { access: 'admin' } as const;
  const params = z.object({ id: z.string() });

  function requireUser(id: string): User {
    const found = findUser(db, id);
    if (!found) throw notFound('user');
    return found;
  }

  function requireLocalUser(id: string): User {
    const found = requireUser(id);
    if (found.source !== 'local')
      throw new ApiError(409, 'not-local', 'This account is managed in the directory. Change it there.');
    return found;
  }

  /** A local admin is the way in when the directory is down. Call it in the transaction, after the change. */
  function keepAnAdmin(changed: User): void {
    if (changed.role !== 'admin' || countLocalAdmins(db) > 0) return;
    throw new ApiError(409, 'last-admin', 'This is the last local admin. Make another admin first.');
  }

  app.get(
    '/api/admin/users',
    { config, schema: { summary: 'Local and directory users', response: { 200: userList } } },
    () => listUsers(context),
  );

  app.post(
    '/api/admin/users',
    { config, schema: { summary: 'Add a local user', body: newUser, response: { 201: user } } },
    async (request, reply) => {
      const passwordHash = await hashPassword(request.body.password);
      const added = db.transaction(() => {
        recordEvent(db, request.user, 'user.create', {}, { user: request.body.username, role: request.body.role });
        return addLocalUser(db, request.body, passwordHash);
      });
      return reply.status(201).send(added);
    },
  );

  app.patch(
    '/api/admin/users/:id',
    {
      config,
      schema: { summary: "Change a local user's role or password", params, body: userChange, response: { 200: user } },
    },
    async ({ params, body: { role, password }, user: actor }) => {
      const passwordHash = password && (await hashPassword(password));
      return db.transaction(() => {
        const target = requireLocalUser(params.id);
        if (role && role !== target.role) {
          setRole(db, target.id, role);
          keepAnAdmin(target);
          recordEvent(db, actor, 'user.role', { role: target.role }, { user: target.username, role });
        }
        if (passwordHash) {
          setPasswordHash(db, target.id, passwordHash);
          endSessionsOf(db, target.id);
          recordEvent(db, actor, 'user.password', {}, { user: target.username });
        }
        return requireUser(target.id);
      });
    },
  );

  app.delete(
    '/api/admin/users/:id',
    { config, schema: { summary: 'Delete a local user', params } },
    (request, reply) => {
      db.transaction(() => {
        const target = requireLocalUser(request.params.id);
        db.run('DELETE FROM users WHERE id = ?', target.id);
        keepAnAdmin(target);
        recordEvent(db, request.user, 'user.delete', { user: target.username, role: target.role });
      });
      return reply.status(204).send();
    },
  );

  app.delete(
    '/api/admin/users/:id/sessions',
    { config, schema: { summary: 'Sign a user out everywhere', params } },
    (request, reply) => {
      db.transaction(() => {
        const target = requireUser(request.params.id);
        endSessionsOf(db, target.id);
        recordEvent(db, request.user, 'session.revoke', {}, { user: target.username });
      });
      return reply.status(204).send();
    },
  );
}

/** Everyone in the directory is listed, also those who have never signed in. */
async function listUsers({ db, settings }: Context): Promise<UserList> {
  const directory = settings.read('directory');
  let directoryProblem: string | undefined;
  const members = !directory.values.enabled
    ? []
    : await listMembers(directory).catch((error) => {
        if (!(error instanceof DirectoryError)) throw error;
        directoryProblem = error.message;
        return [];
      });

  const stored = db.all<User & { directoryId: string | null; sessions: number }>(
    `SELECT ${USER_COLUMNS}, directory_id AS directoryId,
       (SELECT count(*) FROM sessions WHERE user_id = users.id AND expires_at > ?) AS sessions
     FROM users`,
    now(),
  );
  const users = new Map<string, UserList['users'][number]>();
  for (const known of stored) {
    const keepsRole = known.source === 'local' || directoryProblem;
    users.set(known.directoryId ?? known.id, { ...known, role: keepsRole ? known.role : null });
  }
  for (const { directoryId, username, name, email, role } of members) {
    users.set(directoryId, {
      id: null,
      sessions: 0,
      ...users.get(directoryId),
      source: 'directory',
      username,
      name,
      email,
      role,
    });
  }
  return { users: [...users.values()].sort((a, b) => a.name.localeCompare(b.name)), directoryProblem };
}
