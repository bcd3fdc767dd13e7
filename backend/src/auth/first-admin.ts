import type { NewAccount, User } from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { ApiError } from '../http/errors.ts';
import { recordEvent } from '../inventory/audit.ts';
import { hashPassword } from './passwords.ts';
import { isSameToken, newToken } from './sessions.ts';
import { addLocalUser, countLocalAdmins } from './users.ts';

/** There is no default password: while no local admin exists, a one-time token lets someone become the first. */
export class FirstAdmin {
  readonly #db: Db;
  readonly #announce: (token: string) => void;
  #token: string | undefined;

  constructor(db: Db, announce: (token: string) => void) {
    this.#db = db;
    this.#announce = announce;
    db.on('replaced', () => this.offer());
  }

  get isNeeded(): boolean {
    return countLocalAdmins(this.#db) === 0;
  }

  offer(): void {
    this.#token = this.isNeeded ? newToken() : undefined;
    if (this.#token) this.#announce(this.#token);
  }

  async create(token: string, account: NewAccount): Promise<User> {
    this.#check(token);
    const passwordHash = await hashPassword(account.password);
    // Again, because someone else may have used the link during the hashing.
    this.#check(token);
    return this.#db.transaction(() => {
      const user = addLocalUser(this.#db, { ...account, role: 'admin' }, passwordHash);
      recordEvent(this.#db, user, 'user.create', {}, { user: user.username, role: user.role });
      this.#token = undefined;
      return user;
    });
  }

  #check(token: string): void {
    // A script with the admin token can have added an admin since the link was printed.
    if (this.isNeeded && this.#token && isSameToken(token, this.#token)) return;
    const next = this.isNeeded ? 'Use the one that the server printed at its last start.' : 'An admin exists: sign in.';
    throw new ApiError(403, 'bad-setup-link', `This set-up link is not valid. ${next}`);
  }
}
