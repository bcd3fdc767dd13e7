import { newUser, type UserList, userChange } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { AccountFields } from '../auth/account-fields.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { SelectField, TextField } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';

export type ListedUser = UserList['users'][number];

interface UserDialogProps {
  user: ListedUser;
  onClose: () => void;
}

const ROLE_OPTIONS: [string, string][] = [
  ['viewer', 'Viewer: looks things up'],
  ['member', 'Member: changes stock'],
  ['admin', 'Admin: manages everything'],
];

export function AddUserDialog({ onClose }: Pick<UserDialogProps, 'onClose'>): ReactNode {
  const add = async (values: FormValues): Promise<unknown> =>
    api('POST', '/api/admin/users', { body: newUser.parse(values), retry: false });
  return (
    <FormDialog title="Add a local user" action="Add" onSubmit={add} onClose={onClose}>
      <AccountFields />
      <SelectField name="role" label="Role" options={ROLE_OPTIONS} defaultValue="member" />
    </FormDialog>
  );
}

export function EditUserDialog({ user, onClose }: UserDialogProps): ReactNode {
  const save = async ({ role, password }: FormValues): Promise<unknown> => {
    // An unchanged role is left out, so that a new password does not undo another admin's change of it.
    const body = userChange.parse({ role: role === user.role ? undefined : role, password: password || undefined });
    return api('PATCH', `/api/admin/users/${user.id}`, { body });
  };
  return (
    <FormDialog title={`Edit ${user.name}`} action="Save" onSubmit={save} onClose={onClose}>
      <SelectField name="role" label="Role" options={ROLE_OPTIONS} defaultValue={user.role ?? undefined} />
      <TextField
        name="password"
        label="New password"
        type="password"
        autoComplete="new-password"
        hint="Empty keeps it. A new one signs them out."
      />
    </FormDialog>
  );
}

export function DeleteUserDialog({ user, onClose }: UserDialogProps): ReactNode {
  const remove = (): Promise<unknown> => api('DELETE', `/api/admin/users/${user.id}`, { retry: false });
  return (
    <FormDialog title={`Delete ${user.name}?`} action="Delete" destructive onSubmit={remove} onClose={onClose}>
      <p>They are signed out at once, and changes that wait on their devices are never sent. Their history stays.</p>
    </FormDialog>
  );
}
