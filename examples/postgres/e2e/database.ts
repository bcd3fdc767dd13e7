import pg from 'pg';
import type { Stack } from 'soundstage';

/** On a connection of its own, since a test may have restarted the server. */
export async function query(stack: Stack, sql: string): Promise<unknown[]> {
  const { PGUSER: user, PGPASSWORD: password, PGDATABASE: database } = stack.env;
  const { hostname: host, port } = new URL(stack.url('db'));
  const client = new pg.Client({ host, port: Number(port), user, password, database });
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
