-- What a restore must know so that it gives back no access. It is filled in from the audit log, which names accounts
-- by username only. Since a username can be reused, a local account is known by its username and `created_at`.

CREATE TEMP TABLE access_events AS
SELECT id, at, action, coalesce(changes ->> '$.user.after', changes ->> '$.user.before') AS username,
  CAST(round(unixepoch(at, 'subsec') * 1000) AS INTEGER) AS ms
FROM audit WHERE action GLOB 'user.*' OR action IN ('settings.directory', 'settings.signIn');

ALTER TABLE users ADD COLUMN created_at TEXT NOT NULL DEFAULT '';
UPDATE users SET created_at = coalesce(
  (SELECT at FROM access_events WHERE action = 'user.create' AND username = users.username ORDER BY id DESC LIMIT 1), ''
) WHERE source = 'local';

CREATE TABLE removed_users (
  id TEXT, -- null where only the audit log tells of the account
  username TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (username, created_at)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO removed_users
SELECT NULL, username, coalesce((
  SELECT at FROM access_events WHERE action = 'user.create' AND username = removal.username AND id < removal.id
  ORDER BY id DESC LIMIT 1
), '') FROM access_events AS removal WHERE action = 'user.delete';
CREATE TRIGGER user_removed AFTER DELETE ON users WHEN old.source = 'local' BEGIN
  INSERT OR IGNORE INTO removed_users VALUES (old.id, old.username, old.created_at);
END;

-- When something last changed, in milliseconds. The number grows with each change, also if the clock is set back.
CREATE TABLE access_changes (
  subject TEXT PRIMARY KEY, -- 'password <user id>', 'role <user id>' or 'settings <section>'
  changed_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO access_changes
SELECT substr(action, length('user.') + 1) || ' ' || users.id, max(ms) FROM access_events JOIN users USING (username)
WHERE source = 'local' AND action IN ('user.password', 'user.role') GROUP BY 1;
INSERT INTO access_changes
SELECT replace(action, '.', ' '), max(ms) FROM access_events WHERE action GLOB 'settings.*' GROUP BY 1;

DROP TABLE access_events;

-- The accounts that the backup of an unrelated database has replaced, for when one of their own backups is restored.
CREATE TABLE set_aside_access (
  content TEXT NOT NULL -- JSON: `Access` in backups/access/stored-access.ts
) STRICT;
