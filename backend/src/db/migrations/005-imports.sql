-- Each import that changed something. It is one transaction, so its entries in the audit log follow each other.
CREATE TABLE imports (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  at TEXT NOT NULL,
  user_name TEXT NOT NULL,
  file_name TEXT NOT NULL,
  created INTEGER NOT NULL,
  updated INTEGER NOT NULL,
  first_entry INTEGER NOT NULL,
  last_entry INTEGER NOT NULL,
  first_revision INTEGER NOT NULL, -- the places with a revision in this range were made by the import
  last_revision INTEGER NOT NULL,
  new_categories TEXT NOT NULL,    -- JSON: the categories that it made, as [{id, name}]
  moves TEXT NOT NULL,             -- JSON: [item, its old usual place, the amount that went along] for each that it moved
  undone_at TEXT,
  undone_by TEXT,
  first_undo_entry INTEGER,
  last_undo_entry INTEGER
) STRICT;
CREATE INDEX undone_imports ON imports (first_entry) WHERE undone_at IS NOT NULL;
