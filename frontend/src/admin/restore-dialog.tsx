import type { RestorePreview, Withheld } from '@ainventory/contract';
import { type ReactNode, useEffect, useState } from 'react';
import { messageOf } from '../api/client.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Checkbox } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import { Loading, Notice, Problem } from '../ui/states.tsx';

/** Calls one of the two routes that restore, with this query. */
export type RestoreCall = <Reply>(query: URLSearchParams, signal?: AbortSignal) => Promise<Reply>;

interface RestoreDialogProps {
  what: string;
  call: RestoreCall;
  onRestored: () => Promise<unknown>;
  onClose: () => void;
}

export function RestoreDialog({ what, call, onRestored, onClose }: RestoreDialogProps): ReactNode {
  const [preview, setPreview] = useState<RestorePreview>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const open = new AbortController();
    call<RestorePreview>(new URLSearchParams({ dryRun: 'true' }), open.signal).then(setPreview, (error) => {
      if (!open.signal.aborted) setProblem(messageOf(error));
    });
    return () => open.abort();
  }, [call]);

  async function restore(values: FormValues): Promise<void> {
    // The button's own value is empty, so only the ticked boxes are left.
    const ticked = Object.keys(values).filter((id) => values[id]);
    await call(new URLSearchParams({ bringBack: ticked.join() }));
    await onRestored();
  }

  return (
    <FormDialog
      title={`Restore ${what}?`}
      action="Replace all data"
      destructive
      isReady={preview !== undefined}
      onSubmit={restore}
      onClose={onClose}
    >
      {problem && <Problem>{problem}</Problem>}
      {!problem && !preview && <Loading>Checking the backup…</Loading>}
      {preview && <Consequences {...preview} />}
    </FormDialog>
  );
}

function Consequences({ withheld, replacesAccounts }: RestorePreview): ReactNode {
  return (
    <>
      <p>
        Items, history and AI settings become what they were in this backup. The present data is kept as a safety copy,
        and the backup settings stay as they are.
      </p>
      {replacesAccounts ? (
        <Notice>
          This backup is of another database. Its accounts take the place of the present ones, so you will need one of
          them to sign in.
        </Notice>
      ) : (
        <p>Accounts keep their latest names, passwords, roles and blocks.</p>
      )}
      {withheld.length > 0 && (
        <fieldset className="choices">
          <legend>Taken away since this backup. Tick only what should work again.</legend>
          {withheld.map((entry) =>
            entry.canComeBack ? (
              <Checkbox key={entry.id} name={entry.id} label={describe(entry)} />
            ) : (
              <p key={entry.id} className="muted">
                {describe(entry)} cannot come back: another account has its username or email address.
              </p>
            ),
          )}
        </fieldset>
      )}
    </>
  );
}

function describe({ kind, name, username, role }: Withheld): string {
  const person = `${name} (${username})`;
  const descriptions: Record<Withheld['kind'], string> = {
    account: `The ${role} account of ${person}`,
    password: `The old password of ${person}`,
    role: `The ${role} role of ${person}`,
    block: `The access of ${person}, who is blocked`,
    directory: 'The old LDAP settings and groups',
    signIn: 'The old length of a sign-in',
  };
  return descriptions[kind];
}
