import { type ItemRecord, searchWords, sortKey } from '@ainventory/contract';
import * as z from 'zod';
import type { Db } from '../db/db.ts';
import { invalidField } from '../http/errors.ts';
import { selectItems } from './items.ts';

/** The trigram index cannot find a shorter word. */
const SHORTEST_INDEXED = 3;
const MOST_WORDS = 8;

/** With more hits than this, walking the items by name fills a page sooner than sorting the hits. */
const MANY_HITS = 2000;

export interface Search {
  q: string;
  archived: boolean;
  limit: number;
  cursor?: string;
}

/** Items that contain each word of the search, by name. */
export function searchItems(
  db: Db,
  { q, archived, limit, cursor }: Search,
): { items: ItemRecord[]; next: string | null } {
  const words = searchWords(q);
  if (words.length > MOST_WORDS) throw invalidField('q', `Search for at most ${MOST_WORDS} words.`);
  const hits = indexedHits(db, words);
  const conditions = [
    hits ? 'seq IN (SELECT value FROM json_each(?)) AND +archived = ?' : 'archived = ?',
    '(sort_key, items.id) > (?, ?)',
    ...words.map(() => 'instr(search_text, ?)'),
  ];
  const values = [...(hits ? [JSON.stringify(hits)] : []), Number(archived), ...readCursor(cursor), ...words];
  const page = `SELECT seq FROM items WHERE ${conditions.join(' AND ')} ORDER BY sort_key, items.id LIMIT ?`;
  const found = selectItems(db, `WHERE seq IN (${page}) ORDER BY sort_key, items.id`, values, limit + 1);

  const last = found.length > limit ? found[limit - 1] : undefined;
  const next = last ? Buffer.from(JSON.stringify([sortKey(last.name), last.id])).toString('base64url') : null;
  return { items: found.slice(0, limit), next };
}

function indexedHits(db: Db, words: string[]): number[] | undefined {
  const indexed = words.filter((word) => [...word].length >= SHORTEST_INDEXED && !word.includes('\0'));
  if (indexed.length === 0) return undefined;
  const phrases = indexed.map((word) => `"${word.replaceAll('"', '""')}"`).join(' ');
  const rows = db.all<{ rowid: number }>(
    'SELECT rowid FROM item_search WHERE item_search MATCH ? LIMIT ?',
    phrases,
    MANY_HITS,
  );
  return rows.length < MANY_HITS ? rows.map((row) => row.rowid) : undefined;
}

function readCursor(cursor: string | undefined): [string, string] {
  if (!cursor) return ['', ''];
  try {
    return z.tuple([z.string(), z.string()]).parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw invalidField('cursor', 'The cursor is not valid. Pass the "next" of the previous page.');
  }
}
