import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Sessions } from './sessions.ts';

/** A transaction that is open for longer than this was left open, and is not just at work. */
const GRACE_MS = 500;

/**
 * These transactions could still commit, hold others up, or go on seeing old rows. One that has only read can stay,
 * because some drivers leave every connection so. With $1, it counts too if it holds a table.
 */
const OPEN = `
  SELECT pid, xact_start::text AS began, state = 'active' AS "isActive",
    (extract(epoch FROM clock_timestamp() - coalesce(xact_start, state_change, backend_start)) * 1000)::float8 AS age
  FROM pg_stat_get_activity(NULL) a
  WHERE backend_type = 'client backend' AND pid <> pg_backend_pid() AND state <> 'idle' AND (
    backend_xid IS NOT NULL
    OR state = 'idle in transaction (aborted)'
    OR state = 'idle in transaction' AND age(backend_xmin) > 0
    OR pid IN (
      SELECT pid FROM pg_locks
      WHERE locktype = 'relation' AND (mode <> 'AccessShareLock' OR $1 AND relation >= 16384)
        OR locktype = 'advisory' AND state = 'idle in transaction'))`;

interface OpenTransaction {
  pid: number;
  began: string;
  isActive: boolean;
  age: number;
}

/**
 * Waits for the transactions that are open now, and rolls back those that were left open. `idleMs` is the time since the
 * store's last snapshot or restore ended.
 */
export async function endOpenTransactions(sessions: Sessions, conflicts: number, idleMs: number): Promise<void> {
  const server = await sessions.toServer();
  const list = async (): Promise<OpenTransaction[]> =>
    (await server.query({ name: 'open', text: OPEN, values: [conflicts > 1] })).rows;
  const first = await list();
  for (let open = first; open.length > 0; ) {
    for (const { pid, isActive, age } of open) {
      const waited = age - (first.find((one) => one.pid === pid)?.age ?? 0);
      // A transaction may be old only because it has waited for the store, in the last restore or the last attempt.
      if ((conflicts > 0 ? waited : Math.min(age, idleMs + waited)) <= GRACE_MS) continue;
      // Cancelling a statement keeps its connection. An idle transaction can only be ended with its connection.
      const cancels = isActive && waited < 2 * GRACE_MS;
      await server.query(`SELECT pg_${cancels ? 'cancel' : 'terminate'}_backend($1)`, [pid]);
    }
    await sleep(2);
    open = (await list()).filter(({ pid, began }) => first.some((one) => one.pid === pid && one.began === began));
  }

  const text = 'SELECT gid, datname FROM pg_prepared_xact() JOIN pg_database d ON d.oid = dbid';
  for (const { gid, datname } of (await server.query({ name: 'prepared', text })).rows)
    await (await sessions.to(datname)).query(`ROLLBACK PREPARED ${pg.escapeLiteral(gid)}`);
}
