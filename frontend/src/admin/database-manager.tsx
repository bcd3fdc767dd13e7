import type { Backup, BackupList } from '@ainventory/contract';
import { DatabaseBackup, Download, Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { ApiError, api, type CallOptions } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { checkSession } from '../auth/session.ts';
import { Section } from '../shell/page.tsx';
import { useWorkspace } from '../store/workspace.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { count, formatBytes, formatTime } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { toast } from '../ui/toasts.tsx';
import { BACKUPS_URL, BackupRows } from './backup-rows.tsx';
import { BackupSchedule } from './backup-schedule.tsx';
import { type RestoreCall, RestoreDialog } from './restore-dialog.tsx';

const DATABASE_URL = '/api/admin/database';
const LONG_CALL: CallOptions = { retry: false, timeoutMs: 30 * 60_000 };
const PROGRESS_EVERY_MS = 1000;

export function DatabaseManager(): ReactNode {
  const { engine } = useWorkspace();
  const status = useResource<{ bytes: number; items: number; photos: number }>(`${DATABASE_URL}/status`);
  const list = useResource<BackupList>(BACKUPS_URL);
  const [dialog, setDialog] = useState<ReactNode>();
  const [isTaking, setIsTaking] = useState(false);
  const close = (): void => setDialog(undefined);

  const { reload: refresh } = list;
  const isAtWork = isTaking || list.data?.backups.some((backup) => backup.status === 'unfinished');
  useEffect(() => {
    if (!isAtWork) return;
    const timer = setInterval(() => void refresh(), PROGRESS_EVERY_MS);
    return () => clearInterval(timer);
  }, [isAtWork, refresh]);

  async function take(): Promise<void> {
    setIsTaking(true);
    try {
      await api('POST', BACKUPS_URL, LONG_CALL);
      toast('The backup is written and checked.');
    } catch (error) {
      // The list of backups shows this failure, also to other admins.
      if (!(error instanceof ApiError && error.code === 'backup-failed')) throw error;
    } finally {
      setIsTaking(false);
      await refresh();
    }
  }

  function askToRestore(what: string, call: RestoreCall): void {
    function onRestored(): Promise<unknown> {
      toast('The backup is restored.');
      return Promise.all([checkSession(), status.reload(), refresh(), engine.syncNow()]);
    }
    setDialog(<RestoreDialog what={what} call={call} onRestored={onRestored} onClose={close} />);
  }

  const restoreFile = (body: File): void =>
    askToRestore(body.name, (query, signal) => api('PUT', `${DATABASE_URL}?${query}`, { ...LONG_CALL, body, signal }));
  const restoreStored = ({ id, at }: Backup): void =>
    askToRestore(`the backup of ${formatTime(at)}`, (query, signal) =>
      api('POST', `${BACKUPS_URL}/${id}/restore?${query}`, { ...LONG_CALL, signal }),
    );

  function askToDelete({ id, at }: Backup): void {
    const remove = (): Promise<unknown> =>
      api('DELETE', `${BACKUPS_URL}/${id}`, { retry: false }).finally(() => refresh());
    const title = `Delete the backup of ${formatTime(at)}?`;
    setDialog(<FormDialog title={title} action="Delete" destructive onSubmit={remove} onClose={close} />);
  }

  const backUp = (
    <Button icon={DatabaseBackup} tone="primary" onClick={take}>
      Back up now
    </Button>
  );
  return (
    <>
      <Section title="Backups" action={backUp}>
        <Loaded resource={list}>
          {(loaded) => <BackupRows {...loaded} onRestore={restoreStored} onDelete={askToDelete} />}
        </Loaded>
      </Section>
      <div className="columns">
        <BackupSchedule onSaved={() => void refresh()} />
        <Section title="Files">
          <Loaded resource={status}>
            {({ bytes, items, photos }) => (
              <p>
                The data is one SQLite file of {formatBytes(bytes)}, with {count(items, 'item')},{' '}
                {count(photos, 'photo')}, all accounts and the whole history. Keep a copy on another machine.
              </p>
            )}
          </Loaded>
          <div className="actions">
            <a className="button" href={DATABASE_URL} download>
              <Download aria-hidden />
              Download the data
            </a>
            <FileButton icon={Upload} onFile={restoreFile}>
              Restore from a file
            </FileButton>
          </div>
        </Section>
      </div>
      {dialog}
    </>
  );
}
