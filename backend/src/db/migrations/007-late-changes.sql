-- An undo reads from the ledger what an import moved, since a change that arrives late can alter the amount.
ALTER TABLE imports DROP COLUMN moves;

-- A device that does not send an item's unit is checked against the changes of that unit.
CREATE INDEX unit_changes ON audit (item_id) WHERE action = 'item.update' AND changes -> 'unit' IS NOT NULL;

-- Up to format 2, moving all stock away left the usual place as it was. Such an item gets the place that its stock
-- went to, or the fullest one if the stock has left that too. Each gets a new revision, so that devices load it.
CREATE TEMP TABLE moved_items AS
SELECT items.id, (SELECT revision FROM meta) + row_number() OVER (ORDER BY seq) AS revision,
  (SELECT location_id FROM stock WHERE item_id = items.id
   ORDER BY location_id IS destination DESC, quantity DESC LIMIT 1) AS location_id
FROM (
  SELECT items.*, last.changes ->> '$.placeId.after' AS destination
  FROM items JOIN audit AS last ON last.id = (
    SELECT max(id) FROM audit WHERE item_id = items.id
      AND (action LIKE 'stock.%' AND location_id IS items.location_id OR changes -> 'location' IS NOT NULL)
  )
  WHERE total > 0 AND last.action = 'stock.move'
    AND NOT EXISTS (SELECT 1 FROM stock WHERE item_id = items.id AND location_id IS items.location_id)
) AS items;
UPDATE items SET location_id = moved.location_id, revision = moved.revision
FROM moved_items AS moved WHERE moved.id = items.id;
UPDATE meta SET revision = revision + (SELECT count(*) FROM moved_items);
DROP TABLE moved_items;
