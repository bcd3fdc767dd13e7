-- The sum of an item's stock, so that a change in one place need not read all the others.
ALTER TABLE items ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
UPDATE items SET total = (SELECT coalesce(sum(quantity), 0) FROM stock WHERE item_id = items.id);
