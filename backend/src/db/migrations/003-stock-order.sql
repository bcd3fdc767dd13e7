-- The sum of an item's stock, so that a change in one place need not read all the others.
ALTER TABLE items ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
UPDATE items SET total = (SELECT coalesce(sum(quantity), 0) FROM stock WHERE item_id = items.id);

-- The ledger's times are milliseconds on a clock that never goes back: the machine's, plus this offset.
ALTER TABLE meta ADD COLUMN clock_offset INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meta ADD COLUMN clock_last INTEGER NOT NULL DEFAULT 0;

ALTER TABLE operations ADD COLUMN rejection_question TEXT; -- JSON
ALTER TABLE audit ADD COLUMN late TEXT; -- JSON, for a change that arrived after later ones or long after it was made

-- Each change of stock by place, with when it happened. contract/src/inventory/ledger.ts has the rules.
CREATE TABLE ledger (
  id INTEGER PRIMARY KEY,
  item_id TEXT NOT NULL,  -- at the time; a merge does not change it
  named_id TEXT,          -- the merged item that the change was made on, if it was not item_id
  place TEXT NOT NULL,    -- a location's id, '' for no place, or '*' where the audit log did not say
  -- With IN, SQLite would build a temporary table for every row that is inserted.
  kind TEXT NOT NULL CHECK (kind = 'adjust' OR kind = 'move' OR kind = 'merge' OR kind = 'count' OR kind = 'relocation'),
  amount INTEGER,         -- null for a count that is older than this table
  rank INTEGER,           -- only checkpoints have this and the next two
  found INTEGER,
  to_place TEXT,
  revision INTEGER NOT NULL,
  earliest REAL NOT NULL,
  latest REAL NOT NULL,
  duration REAL NOT NULL,
  is_claimed INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  user_name TEXT NOT NULL,
  device_id TEXT,
  sequence INTEGER
) STRICT;

WITH entries AS (
  SELECT *, device_id IS NOT NULL AS is_claimed,
    iif(action = 'item.create' AND quantity_before = 0, 0,
      round(1000 * unixepoch(iif(device_id IS NULL, at, min(at, coalesce(device_at, at))), 'subsec'))) AS time
  FROM audit WHERE item_id IS NOT NULL AND revision IS NOT NULL
), parts AS (
  SELECT id, coalesce(location_id, '') AS place, 'adjust' AS kind, quantity_after - quantity_before AS amount
  FROM entries WHERE action IN ('stock.adjust', 'item.create') AND quantity_after != quantity_before
  UNION ALL SELECT id, coalesce(location_id, ''), 'count', NULL FROM entries WHERE action = 'stock.count'
  UNION ALL SELECT id, coalesce(location_id, ''), 'move', CAST(round(-1000 * (changes ->> '$.moved.after')) AS INTEGER)
  FROM entries WHERE action = 'stock.move'
  UNION ALL SELECT id, coalesce(changes ->> '$.placeId.after', ''), 'move', CAST(round(1000 * (changes ->> '$.moved.after')) AS INTEGER)
  FROM entries WHERE action = 'stock.move'
  UNION ALL SELECT id, '*', 'merge', 0 FROM entries WHERE action = 'item.merge'
  UNION ALL SELECT id, '*', 'move', 0 FROM entries WHERE action = 'item.update' AND changes -> 'location' IS NOT NULL
)
INSERT INTO ledger (item_id, place, kind, amount, rank, revision, earliest, latest, duration, is_claimed, user_id, user_name, device_id)
SELECT item_id, place, kind, amount, iif(kind = 'count', revision, NULL), revision, coalesce(time, 0), coalesce(time, 0), 0,
  is_claimed, user_id, user_name, device_id
FROM parts JOIN entries USING (id) ORDER BY id;
UPDATE meta SET clock_last = (SELECT CAST(coalesce(max(latest), 0) AS INTEGER) FROM ledger);

CREATE INDEX ledger_by_time ON ledger (item_id, place, latest);
CREATE INDEX ledger_by_rank ON ledger (item_id, place, rank) WHERE rank IS NOT NULL;

-- Until a merge, a count of one of the two items says nothing about the other.
CREATE TABLE merges (
  item_id TEXT PRIMARY KEY,
  into_id TEXT NOT NULL,
  revision INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The last edit of each field, so that an earlier one which arrives later does not replace it.
CREATE TABLE field_edits (
  item_id TEXT NOT NULL,
  field TEXT NOT NULL,
  user_name TEXT NOT NULL,
  moment TEXT NOT NULL, -- JSON
  PRIMARY KEY (item_id, field)
) STRICT, WITHOUT ROWID;

-- The part numbers of items that were merged away go on finding the survivor.
CREATE TABLE other_part_numbers (
  key TEXT NOT NULL,
  part_number TEXT NOT NULL,
  item_id TEXT NOT NULL REFERENCES items (id) ON DELETE CASCADE
) STRICT;
CREATE INDEX other_part_numbers_by_key ON other_part_numbers (key);
CREATE INDEX other_part_numbers_by_item ON other_part_numbers (item_id);
