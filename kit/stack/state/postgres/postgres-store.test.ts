import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import type { Client } from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Snapshot, Store } from '../store.ts';
import { changesOf, linesOf, linesSince } from '../testing/changes.ts';
import { startPostgres } from '../testing/postgres-server.ts';
import { openPostgresStore } from './postgres-store.ts';

const VARIABLES = { POSTGRES_USER: 'admin', POSTGRES_PASSWORD: 'secret', POSTGRES_DB: 'shop' };
const ODD = `"Odd ""one"""."a.b $$ 'c'"`;

let server: Awaited<ReturnType<typeof startPostgres>>;
let store: Store;
let seed: Snapshot;
let app: Client;
let seeded: string;
let dumpedBefore: string;
let version: number;

const rows = async (sql, client = app) => (await client.query(sql)).rows;
/** Newer versions put a random key into each dump. */
const withoutKeys = (text) => text.replace(/^\\(un)?restrict .*/gm, '');
const dumpAll = async () =>
  withoutKeys(await server.client('pg_dumpall', []))
    .split('\n')
    .sort()
    .join('\n');

/** The schema and the rows, read without the store's help. A dump leaves out some of the rows. */
async function dump() {
  const lines = withoutKeys(await server.client('pg_dump', ['--create', 'shop'])).split('\n');
  const others = await store
    .query('SELECT (SELECT array_agg(n) FROM members), (SELECT count FROM totals)', [])
    .catch(String);
  return `${lines.sort().join('\n')}${JSON.stringify(others)}`;
}

beforeAll(async () => {
  server = await startPostgres({ max_prepared_transactions: '2' });
  await server.client('createdb', ['shop']);
  app = await server.connect('shop');
  version = Number((await rows('SHOW server_version_num'))[0].server_version_num) / 10_000;
  await app.query(readFileSync(new URL('../testing/postgres-shop.sql', import.meta.url), 'utf8'));
  store = await openPostgresStore(server.access(VARIABLES));
  dumpedBefore = await dump();
  seed = await store.snapshot();
  seeded = await dump();
});

afterAll(async () => {
  await store?.close();
  await server?.stop();
});

const WRITES = [
  `INSERT INTO teams (name) VALUES (md5(random()::text))`,
  `INSERT INTO people (team) SELECT min(id) FROM teams`,
  `DELETE FROM teams WHERE id = (SELECT min(id) FROM teams)`,
  `UPDATE people SET age = age + 1, mood = 'sad'`,
  `UPDATE big SET n = n + 1 WHERE id % 200 = 1`,
  `UPDATE big SET id = -id WHERE id IN (1, -1)`,
  `DELETE FROM big WHERE id IN (SELECT max(id) FROM big UNION SELECT min(id) FROM big)`,
  `INSERT INTO big (id, n) VALUES (2, 0), (9999, 0) ON CONFLICT (id) DO UPDATE SET note = 'again'`,
  `DELETE FROM keyless WHERE ctid = (SELECT min(ctid::text)::tid FROM keyless); INSERT INTO keyless VALUES (1, '{"a":  1}')`,
  `UPDATE events SET n = 1405 - n WHERE n IN (400, 1005)`,
  `UPDATE animals SET name = name || '!'; UPDATE public.date SET n = n + 1`,
  `SET LOCAL IntervalStyle = sql_standard; SET LOCAL extra_float_digits = -5; DELETE FROM ${ODD}`,
  `DELETE FROM no_columns; UPDATE long_texts SET body = body || 'x'; DELETE FROM lenient`,
  `DELETE FROM watched; INSERT INTO watched VALUES (3)`,
  `UPDATE cache SET state = 'cold'; UPDATE members SET n = n + 1`,
  `SET LOCAL ROLE app; DELETE FROM private; INSERT INTO private DEFAULT VALUES`,
  `SET LOCAL session_replication_role = replica; UPDATE big SET note = 'replica' WHERE id = 5`,
  `SELECT nextval('unused'), nextval('cached'), setval('big_id_seq', 5000)`,
  `SELECT setval('unused', 99, false)`,
  `BEGIN; DELETE FROM big; ROLLBACK`,
  `VACUUM ANALYZE big, keyless, people`,
];

const SCHEMA_CHANGES = [
  `TRUNCATE teams, big, watched RESTART IDENTITY CASCADE`,
  `REFRESH MATERIALIZED VIEW CONCURRENTLY totals; REFRESH MATERIALIZED VIEW unfilled`,
  `SELECT lo_put(4242, 0, 'test'), lo_from_bytea(0, 'new')`,
  `SELECT lo_unlink(4242); DELETE FROM offers`,
  `CREATE TABLE notes (id serial PRIMARY KEY, team int REFERENCES teams, body text); INSERT INTO notes (body) VALUES ('a')`,
  `DROP TABLE people CASCADE`,
  `ALTER TABLE big ALTER n TYPE numeric, DROP note, ADD extra int DEFAULT 5; ANALYZE big`,
  `ALTER TABLE keyless RENAME TO renamed; CREATE TABLE keyless (other int)`,
  `ALTER TYPE mood ADD VALUE 'glad' BEFORE 'ok'`,
  `ALTER TYPE mood RENAME VALUE 'ok' TO 'fine'; UPDATE big SET n = 0 WHERE id = 7`,
  `ALTER TYPE pair ADD ATTRIBUTE c int; UPDATE ${ODD} SET p.c = 1`,
  `CREATE OR REPLACE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`,
  `DROP INDEX big_n; CREATE UNIQUE INDEX ON big (note); ALTER TABLE big DROP CONSTRAINT big_pkey`,
  `ALTER TABLE big DISABLE TRIGGER ALL; DELETE FROM big WHERE id = 9; ALTER TABLE big ENABLE TRIGGER ALL`,
  `ALTER TABLE events DETACH PARTITION events_low; CREATE TABLE events_new PARTITION OF events FOR VALUES FROM (0) TO (5)`,
  `ALTER TABLE keyless SET UNLOGGED; ALTER TABLE cache SET LOGGED; ALTER SEQUENCE unused RESTART 50 INCREMENT 2`,
  `GRANT ALL ON big TO app; DROP POLICY own ON private; COMMENT ON TABLE big IS 'large'; DROP VIEW leads`,
  `DROP EXTENSION citext CASCADE; CREATE EXTENSION hstore`,
  `CREATE TEMP TABLE scratch AS TABLE big; DROP TABLE scratch`,
  `VACUUM FULL big, long_texts, pg_class, pg_attribute`,
  `DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE teams (id int)`,
];

describe('rows and schema', () => {
  test('a snapshot shows in no dump and in no list of tables or triggers', async () => {
    expect(seeded).toBe(dumpedBefore);
    const sql = `SELECT trigger_name::text AS name FROM information_schema.triggers UNION SELECT relname FROM pg_stat_user_tables`;
    expect(JSON.stringify(await rows(sql))).not.toContain('soundstage');
  });

  test('writes of every kind are undone without new storage for any table', async () => {
    const files = `SELECT array_agg(relfilenode ORDER BY oid) FROM pg_class WHERE relkind = 'r'`;
    const before = await rows(files);
    for (const sql of WRITES) await app.query(sql);
    await server.client('psql', ['shop', '-c', 'COPY keyless (n) FROM STDIN'], '1\n2\n');
    if (version >= 15)
      await app.query(
        'MERGE INTO big USING (VALUES (20), (-20)) v(id) ON big.id = v.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (v.id)',
      );
    await seed.restore();
    expect(await dump()).toBe(seeded);
    expect(await rows(files)).toEqual(before);
  });

  test.each(SCHEMA_CHANGES)('%s is undone, and a prepared statement goes on working', async (sql) => {
    const prepared = { name: 'leads', text: 'SELECT * FROM leads WHERE mood = $1 ORDER BY name', values: ['ok'] };
    const before = await rows(prepared);
    await app.query(sql);
    expect((await changesOf(seed)).problem).toBeUndefined();
    await seed.restore();
    expect(await dump()).toBe(seeded);
    expect(await rows(prepared)).toEqual(before);
  });

  test.each([
    'ALTER TABLE private DISABLE TRIGGER ALL',
    'alter table only public."private" enable\ntrigger all',
    `DO $$ BEGIN EXECUTE format('ALTER TABLE %I DISABLE TRIGGER ALL', 'priv' || 'ate'); END $$`,
  ])('an owner who is no superuser can run %j', async (sql) => {
    const owner = await server.connect('shop', 'app');
    await app.query('GRANT INSERT ON audit TO app');
    await owner.query(sql);
    await owner.query('DELETE FROM private; ALTER TABLE private ENABLE TRIGGER ALL');
    await seed.restore();
    expect(await dump()).toBe(seeded);
    await owner.query('DELETE FROM private');
    await seed.restore();
    expect(await dump()).toBe(seeded);
    await owner.end();
  });

  test('the restored schema is sound, and acts as it did', async () => {
    await app.query(`CREATE EXTENSION amcheck; SELECT bt_index_check(oid, true) FROM pg_class WHERE relkind = 'i'`);
    await expect(app.query('INSERT INTO people (team) VALUES (99)')).rejects.toThrow('foreign key');
    await expect(app.query('INSERT INTO big (n) VALUES (-1)')).rejects.toThrow('check constraint');
    await expect(app.query(`INSERT INTO teams (name) VALUES ('RED')`)).rejects.toThrow('unique');
    await app.query('REFRESH MATERIALIZED VIEW totals; TRUNCATE audit; DELETE FROM watched WHERE n = 1');
    expect(await rows('SELECT what FROM audit ORDER BY 1')).toEqual([{ what: 'DELETE' }, { what: 'rule' }]);
    await seed.restore();
  });

  test('one write to a large table rewrites only that row', async () => {
    const places = 'SELECT id, ctid::text, xmin::text FROM big WHERE id <> 3 ORDER BY id';
    const before = await rows(places);
    await app.query('UPDATE big SET n = 0 WHERE id = 3');
    await seed.restore();
    expect(await rows(places)).toEqual(before);
  });

  test('a small table keeps the order of its rows', async () => {
    for (const id of [1, 2, 3]) {
      await app.query(`UPDATE people SET age = 1 WHERE id = ${id}`);
      await app.query('VACUUM people');
      await seed.restore();
      expect((await rows('SELECT id FROM people')).map((row) => row.id)).toEqual([1, 2, 3, 4, 5]);
    }
  });

  test('a connection forgets the values of a sequence that it has cached', async () => {
    for (let round = 0; round < 2; round++) {
      expect(await rows(`SELECT nextval('cached')`)).toEqual([{ nextval: '1' }]);
      await seed.restore();
    }
  });

  test("a connection's temporary table stays, and a new table's files are freed", async () => {
    await app.query(`CREATE TEMP TABLE mine (id serial PRIMARY KEY, note text); INSERT INTO mine (note) VALUES ('a')`);
    await app.query('CREATE TABLE made AS TABLE big');
    const [{ path }] = await rows(`SELECT pg_relation_filepath('made') AS path`);
    await seed.restore();
    await app.query('CHECKPOINT');
    expect(await rows('TABLE mine')).toEqual([{ id: 1, note: 'a' }]);
    expect(readdirSync(join(server.data, path, '..'))).not.toContain(path.split('/').at(-1));
    await app.query('DROP TABLE mine');
  });

  test('random changes between nested snapshots are undone', async () => {
    const change = fc.oneof(
      { arbitrary: fc.constantFrom(...WRITES), weight: 6 },
      { arbitrary: fc.constantFrom(...SCHEMA_CHANGES), weight: 1 },
    );
    const step = fc.tuple(fc.array(change, { maxLength: 6 }), fc.constantFrom('snapshot', 'restore', 'discard'));
    const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 7 }), async (steps) => {
      const saved = [{ snapshot: seed, dump: seeded }];
      const restore = async () => {
        const { problem, tables } = await changesOf(saved.at(-1).snapshot);
        expect(problem).toBeUndefined();
        if (tables.length > 0) expect(await dump()).not.toBe(saved.at(-1).dump);
        await saved.at(-1).snapshot.restore();
        expect(await linesSince(saved.at(-1).snapshot)).toEqual([]);
        expect(await dump()).toBe(saved.at(-1).dump);
      };
      for (const [changes, action] of steps) {
        // An earlier change can make a later one fail, which is one more thing that a test does.
        for (const sql of changes) await app.query(sql).catch(() => app.query('ROLLBACK'));
        if (action === 'snapshot') saved.push({ dump: await dump(), snapshot: await store.snapshot() });
        else if (action === 'restore') await restore();
        else if (saved.length > 1) await saved.pop().snapshot.discard();
      }
      for (await restore(); saved.length > 1; await restore()) await saved.pop().snapshot.discard();
    });
    await fc.assert(property, { seed: 17, numRuns: Number(process.env.FC_RUNS ?? 4), endOnFailure: true });
  }, 600_000);
});

describe('changes', () => {
  afterEach(async () => {
    await seed.restore();
    expect(await dump()).toBe(seeded);
  });

  test('writes that leave the rows as they were show nothing', async () => {
    await app.query(`UPDATE big SET n = n + 1; UPDATE big SET n = n - 1; UPDATE keyless SET n = n;
      INSERT INTO teams (name) VALUES ('brief'); DELETE FROM teams WHERE id > 3;
      TRUNCATE cache; INSERT INTO cache VALUES ('warm')`);
    expect(await linesSince(seed)).toEqual([]);
  });

  test('rows show with their keys and values', async () => {
    await app.query(`UPDATE big SET note = '', text = E'a,"b"\\\\' WHERE id = 3; DELETE FROM big WHERE id = 4;
      DELETE FROM keyless WHERE ctid IN (SELECT ctid FROM keyless WHERE n = 7 LIMIT 2); DELETE FROM no_columns;
      DELETE FROM ${ODD} WHERE t IS NOT NULL; INSERT INTO dogs VALUES ('fido', NULL); UPDATE members SET n = 2`);
    expect(await linesSince(seed)).toEqual([
      'big ~ id 3: note=null text=null → note= text=a,"b"\\',
      'big - id 4: id=4 n=4 mood=ok note=null text=null parsed=null',
      'dogs + name=fido tricks=null',
      'keyless - n=7 doc={"a":  1}',
      'keyless - n=7 doc={"a":  1}',
      'members + n=2',
      'members - n=1',
      'no_columns - ',
      `Odd "one"."a.b $$ 'c'" - select=0.30000000000000004 t=2020-02-03 02:05:06.789+00 ü=0x00ff ` +
        'span=-1 days +02:00:00 p=(1,"a""b\\\\\n") list=[2:3]={1,NULL} x=null',
    ]);
  });

  test('truncated, created, dropped and altered tables show', async () => {
    await app.query(`TRUNCATE keyless; DROP TABLE cache; CREATE TABLE made AS SELECT true AS yes;
      ALTER TABLE big DROP note, ADD extra int DEFAULT 5, ALTER parsed TYPE text; UPDATE big SET n = 0 WHERE id = 9`);
    const changes = await changesOf(seed);
    expect(changes.tables.find(({ name }) => name === 'keyless').counts).toEqual({
      added: 0,
      changed: 0,
      removed: 600,
    });
    expect(linesOf(changes).filter((line) => !/^(keyless|audit)/.test(line))).toEqual([
      'big was altered: the column note was dropped, the column parsed has another type, the column extra was added',
      'big ~ id 9: n=9 → n=0',
      'cache was dropped',
      'cache - state=warm',
      'made was created',
      'made + yes=true',
    ]);
  });

  test('are those since the newest snapshot, also in a huge value under a composite key', async () => {
    await app.query(`CREATE TABLE pages (book int, page int, body text, PRIMARY KEY (book, page));
      INSERT INTO pages VALUES (1, 2, repeat('a', 3000000) || 'old'); UPDATE big SET n = 0`);
    const inner = await store.snapshot();
    await app.query(`UPDATE pages SET body = replace(body, 'old', 'new'); UPDATE big SET n = 1 WHERE id = 1`);
    const lines = await linesSince(inner);
    await inner.discard();
    const body = (end) => `body=…${'a'.repeat(100)}${end} (3000003 characters)`;
    expect(lines).toEqual(['big ~ id 1: n=0 → n=1', `pages ~ book 1, page 2: ${body('old')} → ${body('new')}`]);
  });

  test('a locked table is named, and a transaction that is open stays so and does not show', async () => {
    const locker = await server.connect('shop');
    await app.query(`UPDATE cache SET state = 'cold'; DELETE FROM dogs`);
    await locker.query('BEGIN; DELETE FROM big; LOCK cache, keyless');
    expect(await linesSince(seed)).toEqual([
      'dogs - name=rex tricks=2',
      'The table cache was not compared. Another connection has locked it.',
    ]);
    await locker.query('COMMIT');
    await locker.end();
  });
});

describe('other connections', () => {
  test('transactions that were left open are rolled back, and one that has only read stays', async () => {
    const [writer, locker, stale, reader, preparer, sleeper] = await Promise.all(
      Array.from({ length: 6 }, () => server.connect('shop')),
    );
    await stale.query('BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE teams');
    await writer.query('BEGIN; DELETE FROM big');
    await locker.query('BEGIN; LOCK keyless');
    await reader.query('BEGIN; TABLE animals');
    await preparer.query(`BEGIN; DELETE FROM cache; PREPARE TRANSACTION 'left'`);
    const sleeping = sleeper.query('DELETE FROM long_texts; SELECT pg_sleep(60)').catch(String);
    await expect.poll(() => rows(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)).toHaveLength(1);
    await app.query(`UPDATE animals SET name = 'x'`);
    await seed.restore();

    for (const ended of [writer, locker, stale]) await expect(ended.query('COMMIT')).rejects.toThrow();
    expect(await sleeping).toContain('canceling statement');
    expect(await rows('SELECT name FROM ONLY animals', reader)).toEqual([{ name: 'cat' }]);
    expect(await rows('TABLE pg_prepared_xacts', sleeper)).toEqual([]);
    expect(await dump()).toBe(seeded);

    // A reader is ended too once it stands in the way.
    await app.query('CREATE INDEX ON animals (name)');
    await seed.restore();
    expect(await dump()).toBe(seeded);
    await Promise.all([reader, preparer, sleeper].map((client) => client.end()));
  });

  test('the time before the end of the last restore does not make a transaction one that was left open', async () => {
    const writer = await server.connect('shop');
    await writer.query('BEGIN; SELECT pg_sleep(0.6)');
    await seed.restore();
    await writer.query('INSERT INTO big (n) VALUES (1)');
    const [ended] = await Promise.allSettled([writer.query('SELECT pg_sleep(0.05); COMMIT'), seed.restore()]);
    await writer.end();

    expect(ended).toMatchObject({ status: 'fulfilled' });
    expect(await dump()).toBe(seeded);
  });

  test('writes that race with restores neither fail nor escape', async () => {
    let isRacing = true;
    const race = async (sql) => {
      const client = await server.connect('shop');
      while (isRacing) await client.query(sql);
      await client.end();
    };
    const racers = Promise.all([
      race('INSERT INTO big (n) VALUES (1); UPDATE keyless SET n = n WHERE n = 1'),
      // The next racer adds people without end. Updating them all would outlast the time that a restore waits.
      race(`INSERT INTO keyless VALUES (2); INSERT INTO big (n) VALUES (2);
        UPDATE people SET age = age + 1 WHERE id IN ((SELECT min(id) FROM people), (SELECT max(id) FROM people))`),
      race('WITH t AS (INSERT INTO teams DEFAULT VALUES RETURNING id) INSERT INTO people (team) SELECT id FROM t'),
    ]);
    for (let round = 0; round < 12; round++) {
      if (round % 6 === 5) await app.query('ALTER TABLE big ADD extra int');
      await seed.restore();
    }
    isRacing = false;
    await racers;
    await seed.restore();
    expect(await dump()).toBe(seeded);
  });

  test('a job that locks a row before it writes neither fails nor holds up a restore', async () => {
    let isRunning = true;
    const worker = await server.connect('shop');
    const job = (async () => {
      while (isRunning)
        await worker.query('SELECT FROM teams FOR UPDATE; SELECT pg_sleep(0.002); INSERT INTO keyless VALUES (1)');
    })();
    try {
      await app.query('UPDATE teams SET lead = NULL');
      // The restore then reads these catalogs anew, and the job always has its lock before that ends.
      await app.query('VACUUM FULL pg_proc, pg_description');
      await seed.restore();
    } finally {
      isRunning = false;
      await job.finally(() => worker.end());
    }
    await seed.restore();
    expect(await dump()).toBe(seeded);
  });
});

describe('the server', () => {
  test('roles and databases that a test made, changed or dropped come back', async () => {
    await server.client('createdb', ['-O', 'app', 'Second one']);
    await server.client('psql', [
      'Second one',
      '-c',
      `CREATE TABLE t (id serial CHECK (id > 0)); INSERT INTO t DEFAULT VALUES`,
    ]);
    await app.query(`ALTER DATABASE "Second one" SET work_mem = '5MB'`);
    const before = await dumpAll();
    const snapshot = await store.snapshot();
    await server.client('psql', ['Second one', '-c', 'UPDATE t SET id = 2']);
    await app.query('DELETE FROM dogs');
    const written = ['Second one.t + id=2', 'Second one.t - id=1', 'shop.dogs - name=rex tricks=2'];
    expect(await linesSince(snapshot)).toEqual(written);
    for (const commands of [
      [
        'DROP DATABASE "Second one"',
        'CREATE ROLE made IN ROLE app',
        'CREATE DATABASE third OWNER made',
        'GRANT ALL ON big TO made',
      ],
      ['ALTER DATABASE "Second one" RENAME TO other', `ALTER ROLE app PASSWORD 'x'`, 'DROP OWNED BY app'],
      ['DROP DATABASE "Second one"', 'CREATE DATABASE "Second one"', 'DROP OWNED BY app', 'DROP ROLE app'],
    ]) {
      for (const sql of commands) await app.query(sql);
      expect(await changesOf(snapshot)).toSatisfy(
        (changes) => !changes.problem && linesOf(changes).includes('Second one.t was dropped'),
      );
      await snapshot.restore();
      expect(await dumpAll()).toBe(before);
    }
    await snapshot.discard();
    await seed.restore();
    expect(await rows('SELECT FROM pg_database')).toHaveLength(4);
  });

  test('a crash loses nothing, and a restore says so while the server is down', async () => {
    await app.query('DELETE FROM big WHERE id < 5');
    await server.kill();
    await expect(seed.restore()).rejects.toThrow('ECONNREFUSED');
    expect((await changesOf(seed)).problem).toContain('ECONNREFUSED');
    await server.start();
    app = await server.connect('shop');
    expect((await changesOf(seed)).tables.map(({ name, counts }) => `${name} ${counts.removed}`)).toEqual([
      'big 4',
      'cache 1',
    ]);
    await app.query('DELETE FROM teams');
    await seed.restore();
    expect(await dump()).toBe(seeded);
  });

  test('a standby is left alone', async () => {
    await server.kill();
    writeFileSync(join(server.data, 'standby.signal'), '');
    await server.start();
    const other = await openPostgresStore(server.access(VARIABLES));
    await (await other.snapshot()).restore();
    expect(await other.query('SELECT pg_is_in_recovery(), pg_promote()', [])).toEqual([
      { pg_is_in_recovery: true, pg_promote: true },
    ]);
    await other.close();
    app = await server.connect('shop');
  });

  test('a query gives the rows of its last statement, and leaves nothing open', async () => {
    expect(await store.query('SELECT name FROM teams WHERE id = $1', [2])).toEqual([{ name: 'Blue' }]);
    expect(await store.query('BEGIN; DELETE FROM dogs; SELECT count(*)::int FROM dogs', [])).toEqual([{ count: 0 }]);
    expect(await store.query('SELECT count(*)::int FROM dogs', [])).toEqual([{ count: 1 }]);
    await expect(store.query('TABLE nothing', [])).rejects.toThrow('"nothing" does not exist');
  });

  test.each([
    [{ PGUSER: 'admin', PGPASSWORD: 'secret', PGDATABASE: 'shop' }, {}, 'admin', 'shop'],
    [{ POSTGRES_USER: 'admin', POSTGRES_PASSWORD: 'secret' }, {}, 'admin', 'postgres'],
    [{ POSTGRESQL_USERNAME: 'app', POSTGRESQL_PASSWORD: 'secret', POSTGRESQL_DATABASE: 'shop' }, {}, 'app', 'shop'],
    [{ POSTGRES_PASSWORD: 'wrong' }, { user: 'admin', password: 'secret', database: 'shop' }, 'admin', 'shop'],
  ])('%j and %j sign in as %s to %s', async (variables, given, user, database) => {
    const other = await openPostgresStore(server.access(variables, given));
    expect(await other.query('SELECT user, current_database() AS database', [])).toEqual([{ user, database }]);
    await other.close();
  });

  test('a snapshot needs a superuser, and finds the one of a Bitnami image', async () => {
    const variables = { POSTGRESQL_USERNAME: 'app', POSTGRESQL_PASSWORD: 'secret' };
    const refused = await openPostgresStore(server.access(variables));
    await expect(refused.snapshot()).rejects.toThrow(/app is no superuser.*x-state/);
    await refused.close();

    await app.query(`CREATE ROLE postgres SUPERUSER LOGIN PASSWORD 'root'`);
    const other = await openPostgresStore(server.access({ ...variables, POSTGRESQL_POSTGRES_PASSWORD: 'root' }));
    await expect(other.snapshot()).resolves.toBeDefined();
    await other.close();
  });
});
