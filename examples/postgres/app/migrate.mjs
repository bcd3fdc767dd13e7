import pg from 'pg';

const db = new pg.Client();
await db.connect();
await db.query('CREATE TABLE IF NOT EXISTS tools (name text PRIMARY KEY, is_lent boolean NOT NULL DEFAULT false)');
await db.end();
console.log('The tables are up to date.');
