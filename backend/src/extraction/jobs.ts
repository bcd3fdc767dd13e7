import { randomUUID } from 'node:crypto';
import type { Extraction } from '@ainventory/contract';
import { type Db, now } from '../db/db.ts';
import { deleteUnusedPhoto, hasPhoto, readPhoto, savePhoto } from './photo/store.ts';

/** Long enough for an item that names the photo to wait in an offline queue. */
const KEPT_DAYS = 30;

export type Job = Extraction & { userId: string };

function select(db: Db, clauses: string, ...values: unknown[]): Job[] {
  const rows = db.all<Omit<Job, 'items'> & { items: string }>(
    `SELECT id, user_id AS userId, photo_id AS photoId, mode, status, provider, items, problem FROM extractions ${clauses}`,
    ...values,
  );
  return rows.map((row) => ({ ...row, items: JSON.parse(row.items) }));
}

export function findJob(db: Db, id: string): Job | undefined {
  return select(db, 'WHERE id = ?', id)[0];
}

/** Oldest first. One that is marked as running was interrupted, unless the queue is at work on it. */
export function unfinishedJobs(db: Db): Job[] {
  return select(db, "WHERE status IN ('waiting', 'running') ORDER BY seq");
}

export function addJob(db: Db, { id, userId, mode }: Pick<Job, 'id' | 'userId' | 'mode'>, jpeg: Buffer): void {
  db.transaction(() => {
    for (const old of select(db, 'WHERE created_at < ?', now(-KEPT_DAYS * 86_400_000))) deleteJob(db, old);
    const photoId = randomUUID();
    savePhoto(db, photoId, jpeg);
    db.run(
      "INSERT INTO extractions (id, user_id, photo_id, mode, status, items, created_at) VALUES (?, ?, ?, ?, 'waiting', '[]', ?)",
      [id, userId, photoId, mode, now()],
    );
  });
}

export type Outcome = Pick<Job, 'status'> & Partial<Pick<Job, 'provider' | 'items' | 'problem'>>;

export function updateJob(db: Db, id: string, { status, provider, items = [], problem }: Outcome): void {
  db.run('UPDATE extractions SET status = ?, provider = ?, items = ?, problem = ? WHERE id = ?', [
    status,
    provider,
    JSON.stringify(items),
    problem,
    id,
  ]);
}

/** Its photo goes too, unless an item has it. */
export function deleteJob(db: Db, job: Job): void {
  db.transaction(() => {
    db.run('DELETE FROM extractions WHERE id = ?', job.id);
    deleteUnusedPhoto(db, job.photoId);
  });
}

/**
 * For a restore: a suggestion on a phone, or an item in its queue, still names the job's photo. That also holds for
 * someone who has no account any more, because an admin can take their queue over.
 */
export function copyJobs(from: Db, to: Db): void {
  type Row = { seq: number; id: string; photo_id: string };
  for (const { seq: _, ...row } of from.all<Row>('SELECT * FROM extractions ORDER BY seq')) {
    const earlier = findJob(to, row.id);
    if (!hasPhoto(to, row.photo_id)) savePhoto(to, row.photo_id, readPhoto(from, row.photo_id) as Buffer);
    to.run('DELETE FROM extractions WHERE id = ?', row.id);
    if (earlier && earlier.photoId !== row.photo_id) deleteUnusedPhoto(to, earlier.photoId);
    to.insert('extractions', row);
  }
}
