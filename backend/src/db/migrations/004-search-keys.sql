-- Search ignores accents and case in every script, so the stored keys are made anew.
-- `sort_key()` and `search_key()` are the contract's functions.

UPDATE items SET sort_key = sort_key(name) WHERE sort_key != sort_key(name);

WITH fresh AS MATERIALIZED (
  SELECT seq, search_key(concat_ws(' ', name, part_number, description,
    (SELECT group_concat(barcode, ' ') FROM (SELECT barcode FROM barcodes WHERE item_id = items.id ORDER BY rowid))
  )) AS search_text FROM items
)
UPDATE items SET search_text = fresh.search_text FROM fresh
WHERE fresh.seq = items.seq AND fresh.search_text != items.search_text;

-- Only the key of an entry changes, and nothing that the entry says.
DROP TRIGGER audit_is_not_edited;
UPDATE audit SET search_text = search_key(search_text) WHERE search_text GLOB '*[^ -~]*';
CREATE TRIGGER audit_is_not_edited BEFORE UPDATE ON audit BEGIN
  SELECT raise(ABORT, 'The audit log cannot be edited.');
END;

DELETE FROM audit_terms;
INSERT INTO audit_terms
SELECT search_key(note), id FROM audit WHERE note IS NOT NULL
UNION SELECT search_key(recipient), id FROM audit WHERE recipient IS NOT NULL
UNION SELECT search_key(serial), id FROM audit WHERE serial IS NOT NULL;
