import type { UserList } from '@ainventory/contract';
import { Ban, LogOut, Pencil, Plus, Trash2, UserCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Section } from '../shell/page.tsx';
import { useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Problem } from '../ui/states.tsx';
import { toast } from '../ui/toasts.tsx';
import { SettingsForm } from './settings-form.tsx';
import { AddUserDialog, BlockUserDialog, DeleteUserDialog, EditUserDialog, type ListedUser } from './user-dialogs.tsx';

const MOST_SHOWN = 200;

export function IdentityManager(): ReactNode {
  const { user: self, engine } = useWorkspace();
  const list = useResource<UserList>('/api/admin/users');
  const [dialog, setDialog] = useState<ReactNode>();
  const [filter, setFilter] = useState('');

  function close(): void {
    setDialog(undefined);
    void list.reload();
    // Admins can edit themselves, and a sync tells the app of that.
    engine.refresh();
  }

  async function signOut({ id, name }: ListedUser): Promise<void> {
    await api('DELETE', `/api/admin/users/${id}/sessions`);
    toast(`${name} is signed out everywhere.`);
    await list.reload();
  }

  const row = (user: ListedUser): ReactNode => (
    <li key={user.directoryId ?? user.id} className="row wrap">
      <span className="grow">
        <strong>{user.name}</strong>
        <span className="muted line">{[user.username, user.email].filter(Boolean).join(' · ')}</span>
      </span>
      <span className="tags">
        <span className="tag">{user.source}</span>{' '}
        <span className={user.role && !user.blocked ? 'tag good' : 'tag warn'}>
          {user.blocked ? 'blocked' : (user.role ?? 'no access')}
        </span>
      </span>
      <span className="tools">
        {user.sessions > 0 && (
          <Button icon={LogOut} tone="quiet" label={`Sign out ${user.name}`} onClick={() => signOut(user)} />
        )}
        {user.source === 'directory' && user.id !== self.id && (
          <Button
            icon={user.blocked ? UserCheck : Ban}
            tone="quiet"
            label={`${user.blocked ? 'Unblock' : 'Block'} ${user.name}`}
            onClick={() => setDialog(<BlockUserDialog user={user} onClose={close} />)}
          />
        )}
        {user.source === 'local' && (
          <>
            <Button
              icon={Pencil}
              tone="quiet"
              label={`Edit ${user.name}`}
              onClick={() => setDialog(<EditUserDialog user={user} onClose={close} />)}
            />
            <Button
              icon={Trash2}
              tone="quiet"
              label={`Delete ${user.name}`}
              onClick={() => setDialog(<DeleteUserDialog user={user} onClose={close} />)}
            />
          </>
        )}
      </span>
    </li>
  );

  const add = (
    <Button icon={Plus} tone="primary" onClick={() => setDialog(<AddUserDialog onClose={close} />)}>
      Add user
    </Button>
  );
  return (
    <>
      <Section title="People" action={add}>
        <Loaded resource={list}>
          {({ users, directoryProblem }) => {
            const shown = users.filter(({ name, username, email }) =>
              `${name} ${username} ${email}`.toLowerCase().includes(filter.toLowerCase()),
            );
            return (
              <>
                {directoryProblem && (
                  <Problem>
                    Only directory users who have signed in or are blocked are listed. {directoryProblem}
                  </Problem>
                )}
                {users.length > 20 && (
                  <TextField name="filter" label="Find a person" type="search" value={filter} onChange={setFilter} />
                )}
                <ul className="list">{shown.slice(0, MOST_SHOWN).map(row)}</ul>
                {shown.length > MOST_SHOWN && (
                  <p className="muted">And {count(shown.length - MOST_SHOWN, 'more user')}: search to find them.</p>
                )}
              </>
            );
          }}
        </Loaded>
      </Section>
      <Section title="Sign-in">
        <SettingsForm section="signIn">
          {({ field }) =>
            field('sessionHours', 'Hours that a sign-in lasts', {
              hint: 'At least a quarter of an hour. Applies to new sign-ins.',
            })
          }
        </SettingsForm>
      </Section>
      {dialog}
    </>
  );
}
