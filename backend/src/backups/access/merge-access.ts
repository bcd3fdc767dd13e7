/* Decides who has access after a restore. It is pure, so a preview and the restore itself cannot disagree. */

import { hasRole, type RestoreChoice, type Withheld } from '@ainventory/contract';
import { ACCESS_SECTIONS, type AccessSubject } from '../../auth/access-changes.ts';
import type { Access, Account, RemovedAccount } from './stored-access.ts';

export interface Merged {
  access: Access;
  /** What the backup allows and the server no longer does, whether or not it was chosen to come back. */
  withheld: Withheld[];
}

const keyOf = ({ username, created_at }: RemovedAccount): string => `${username} ${created_at}`;
const isSame = (one: RemovedAccount, other: Account): boolean =>
  one.id === other.id || (isLocal(other) && keyOf(one) === keyOf(other));
const isLocal = ({ source }: Account): boolean => source === 'local';

export function hasLocalAdmin({ accounts }: Pick<Access, 'accounts'>): boolean {
  return accounts.some((account) => isLocal(account) && account.role === 'admin');
}

/** Whether both come from one database: they have, or once had, an account in common. */
export function isRelated(one: Access, other: Access): boolean {
  const marksOf = ({ accounts, removed }: Access): string[] => [
    ...[...accounts, ...removed].flatMap(({ id }) => id ?? []),
    ...[...accounts.filter(isLocal), ...removed].map(keyOf),
  ];
  const marks = new Set(marksOf(one));
  return marksOf(other).some((mark) => marks.has(mark));
}

/**
 * Of each password, role and section of settings, the later value counts, and an account that either side has removed
 * stays removed. The backup is the later side when it was taken on another machine, or when a restore is undone.
 */
export function mergeAccess(present: Access, backup: Access, choice: RestoreChoice): Merged {
  const withheld: Withheld[] = [];
  const changedAt = { ...backup.changedAt, ...present.changedAt };
  const isExact = choice.accounts === 'backup';

  function isChosen(entry: Withheld): boolean {
    withheld.push(entry);
    return isExact || (entry.canComeBack && choice.bringBack.includes(entry.id));
  }

  /** `entry` describes the backup's value, if that gives access which the present one does not. */
  function takesBackup(subject: AccessSubject, entry?: Omit<Withheld, 'id' | 'canComeBack'>): boolean {
    const [ours, theirs] = [present.changedAt[subject] ?? 0, backup.changedAt[subject] ?? 0];
    changedAt[subject] = Math.max(ours, theirs);
    if (theirs > ours) return true;
    if (!(entry ? isChosen({ id: subject.replace(' ', ':'), canComeBack: true, ...entry }) : isExact)) return false;
    // It counts as just older than the value that it overrides, so only the safety copy undoes the choice.
    changedAt[subject] = Math.max(theirs, ours - 1);
    return true;
  }

  function mergeAccount(ours: Account, theirs: Account): Account {
    // The directory is asked for the role at each sign-in.
    if (!isLocal(ours)) return ours;
    const { id, username, name } = ours;
    const isReplaced = ours.password_hash !== theirs.password_hash;
    const isLowered = !hasRole(ours.role, theirs.role);
    const lowered = { kind: 'role', username, name, role: theirs.role } as const;
    const takesPassword = takesBackup(`password ${id}`, isReplaced ? { kind: 'password', username, name } : undefined);
    const takesRole = takesBackup(`role ${id}`, isLowered ? lowered : undefined);
    return {
      ...ours,
      password_hash: (takesPassword ? theirs : ours).password_hash,
      role: (takesRole ? theirs : ours).role,
    };
  }

  const identityOf = (account: Account): string => account.directory_id ?? account.id;
  const onlyInBackup = new Map(backup.accounts.map((account) => [identityOf(account), account]));
  const accounts: Account[] = [];
  for (const ours of present.accounts) {
    const theirs = onlyInBackup.get(identityOf(ours));
    onlyInBackup.delete(identityOf(ours));
    if (theirs) accounts.push(mergeAccount(ours, theirs));
    else if (!isExact && !hasRemoved(backup, ours)) accounts.push(ours);
  }
  for (const theirs of onlyInBackup.values()) {
    const { id, username, name, role } = theirs;
    const canComeBack = !accounts.some((other) => sharesLogin(other, theirs));
    const isWithheld = hasRemoved(present, theirs) || !canComeBack;
    if (!isWithheld || isChosen({ id: `account:${id}`, kind: 'account', username, name, role, canComeBack })) {
      accounts.push(theirs);
    }
  }

  const settings: Access['settings'] = {};
  for (const section of ACCESS_SECTIONS) {
    const [ours, theirs] = [present.settings[section], backup.settings[section]];
    const entry = theirs && theirs.content !== ours?.content ? { kind: section } : undefined;
    settings[section] = takesBackup(`settings ${section}`, entry) ? theirs : ours;
  }

  // Two machines can each have removed or demoted the admin that the other kept.
  if (!isExact && !hasLocalAdmin({ accounts }) && hasLocalAdmin(present)) return { access: present, withheld };

  const removed = new Map<string, RemovedAccount>();
  for (const { id, username, created_at } of [
    ...backup.removed,
    ...present.removed,
    ...present.accounts.filter(isLocal),
  ]) {
    const gone = { id, username, created_at };
    if (!accounts.some((account) => isSame(gone, account))) removed.set(keyOf(gone), gone);
  }
  return { access: { accounts, removed: [...removed.values()], settings, changedAt }, withheld };
}

function hasRemoved({ removed }: Access, account: Account): boolean {
  return removed.some((gone) => isSame(gone, account));
}

function sharesLogin(one: Account, other: Account): boolean {
  if (!isLocal(one) || !isLocal(other)) return false;
  return one.username_key === other.username_key || one.email.toLowerCase() === other.email.toLowerCase();
}
