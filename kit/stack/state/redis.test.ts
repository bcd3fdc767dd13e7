import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../testing/helpers.ts';
import { openRedisStore } from './redis.ts';
import { StackState } from './stack-state.ts';
import type { Snapshot, Store } from './store.ts';
import { accessTo } from './testing/access.ts';
import { changesOf, linesSince } from './testing/changes.ts';
import { startRedis } from './testing/redis-server.ts';

const PASSWORD = 'two words';

let server: Awaited<ReturnType<typeof startRedis>>;
let app: Awaited<ReturnType<typeof server.connect>>;
let store: Store;
let seed: Snapshot;
let seeded: unknown;

const send = (line, client = app) => client.sendCommand(line.split(' ').map((word) => Buffer.from(word, 'latin1')));
const asText = (reply) =>
  Array.isArray(reply) ? reply.map(asText) : reply instanceof Buffer ? reply.toString('latin1') : reply;
const ask = async (line) => asText(await send(line));
async function sendAll(lines) {
  for (const line of lines.split('; ')) await send(line);
}

const READS = {
  string: ['GET %'],
  list: ['LRANGE % 0 -1'],
  set: ['SORT % ALPHA'],
  zset: ['ZRANGE % 0 -1 WITHSCORES'],
  hash: ['HGETALL %'],
  stream: ['XRANGE % - +', 'XINFO GROUPS %'],
};

/** Every key with its value and its remaining hours, read with the commands of its type. */
async function dump() {
  const all = {};
  for (const database of [3, 1, 0]) {
    await send(`SELECT ${database}`);
    for (const key of await ask('KEYS *')) {
      const values = await Promise.all(READS[await ask(`TYPE ${key}`)].map((read) => ask(read.replace('%', key))));
      all[`${database} ${key}`] = [values, Math.round((await send(`TTL ${key}`)) / 3600)];
    }
  }
  return all;
}

beforeAll(async () => {
  server = await startRedis(PASSWORD);
  app = await server.connect();
  await sendAll(
    'SET a \xff\x00; SET \xfe\x00k 1 EX 36000; RPUSH list 1 2; SADD set x y; ZADD zset 1.5 x; HSET hash f v',
  );
  await sendAll('XADD stream 1-1 f v; XADD stream 2-1 f v; XGROUP CREATE stream workers 0');
  await sendAll('XREADGROUP GROUP workers one COUNT 1 STREAMS stream >; SELECT 3; SET a other; SELECT 0');
  store = await openRedisStore(accessTo({ port: server.port, command: server.command }));
  seed = await store.snapshot();
  seeded = await dump();
});

afterAll(async () => {
  await store?.close();
  await server?.stop();
});

test('random changes between nested snapshots are undone', async () => {
  const key = fc.constantFrom('a', '\xfe\x00k', 'list', 'set', 'zset', 'hash', 'stream', '\xffnew');
  const onKey = fc.constantFrom(
    ...'SET % 5; DEL %; EXPIRE % 72000; PERSIST %; RPUSH % z; LPOP %; SADD % z; ZINCRBY % 1 x; HSET % g w'.split('; '),
    ...'RENAME % a; MOVE % 1; XADD % * f v; XACK stream workers 1-1; XGROUP CREATE % others $'.split('; '),
    'XREADGROUP GROUP workers two STREAMS stream >',
  );
  const change = fc.oneof(
    { arbitrary: fc.tuple(onKey, key).map(([line, name]) => line.replace('%', name)), weight: 12 },
    { arbitrary: fc.constantFrom('SELECT 1', 'SELECT 3', 'FLUSHDB', 'FLUSHALL', 'SWAPDB 0 3'), weight: 1 },
  );
  const step = fc.tuple(fc.array(change), fc.constantFrom('snapshot', 'restore', 'discard'));
  const property = fc.asyncProperty(fc.array(step), async (steps) => {
    const saved = [{ snapshot: seed, dump: seeded }];
    const restore = async () => {
      const before = await dump();
      expect((await changesOf(saved.at(-1).snapshot)).problem).toBeUndefined();
      expect(await dump()).toEqual(before);
      await saved.at(-1).snapshot.restore();
      expect(await dump()).toEqual(saved.at(-1).dump);
    };
    for (const [changes, action] of steps) {
      // A command fails on a key of another type.
      await Promise.allSettled(changes.map((line) => send(line)));
      if (action === 'snapshot') saved.push({ dump: await dump(), snapshot: await store.snapshot() });
      else if (action === 'restore') await restore();
      else if (saved.length > 1) await saved.pop().snapshot.discard();
    }
    for (await restore(); saved.length > 1; await restore()) await saved.pop().snapshot.discard();
  });
  await fc.assert(property, { seed: 17, numRuns: Number(process.env.FC_RUNS ?? 30), endOnFailure: true });
});

test('changes show for keys of every type, also after a flush', async () => {
  await sendAll('SET a other; SET a \xff\x00; SET brief 1; DEL brief; SREM set x; SADD set x');
  expect(await linesSince(seed)).toEqual([]);

  await sendAll(
    'SET a text; PERSIST \xfe\x00k; LPOP list; SADD set a; ZADD zset 2 x; HSET hash g w; XADD stream 3-1 g w',
  );
  await sendAll('SET new 1 EX 900; SELECT 3; DEL a; SELECT 0');
  const expected = [
    '0 ~ a: value=0xff00 → value=text',
    '0 ~ hash: g=null → g=w',
    '0 ~ list: value=["1","2"] → value=["2"]',
    '0 ~ set: value=["x","y"] → value=["a","x","y"]',
    '0 ~ stream: 3-1=null → 3-1={"g":"w"}',
    '0 ~ zset: x=1.5 → x=2',
    '0 ~ 0xfe006b: (expires)=yes → (expires)=no',
    '0 + new: (type)=string (expires)=yes value=1',
    '3 - a: (type)=string (expires)=no value=other',
  ].map((line) => `keys in database ${line}`);
  expect(await linesSince(seed)).toEqual(expected);
  await sendAll('SELECT 3; FLUSHDB; SELECT 0');
  expect(await linesSince(seed)).toEqual(expected);
  await seed.restore();
});

test('a stack tells why a store has no changes to give, and is not spoiled by that', async () => {
  const cache = { server: { type: 'redis', port: 6379, given: {} }, folders: [], isRestored: true };
  const service = {
    info: () => ({ ports: [{ target: 6379, published: server.port }] }),
    startedWith: () => ({ variables: {}, command: server.command }),
  };
  let away = 'is paused';
  const stack = { service: () => service, whyAway: () => away, whileStopped: (_, __, work) => work(), timeout: 60_000 };
  const state = new StackState({ states: { cache }, dir: tempDir() }, stack);
  onTestFinished(() => state.close());
  await state.snapshot();

  expect(await state.changes()).toEqual([{ service: 'cache', tables: [], problem: 'cache is paused.' }]);
  away = undefined;
  expect(await state.changes()).toEqual([{ service: 'cache', tables: [] }]);
  expect(state.spoiledBy).toBeUndefined();
});

test('a key gets the life that it had at the snapshot, also after it has expired', async () => {
  await send('SET brief 1 PX 1000');
  const snapshot = await store.snapshot();
  await expect.poll(() => send('EXISTS brief'), { timeout: 10_000 }).toBe(0);
  await snapshot.restore();
  expect(await send('PTTL brief')).toSatisfy((life) => life > 0 && life <= 1000);
  await snapshot.discard();
  await seed.restore();
});

test('a restore does not touch a key that was not written since the last one', async () => {
  // Redis keeps the members of a large set in another order each time that it is restored.
  const members = Array.from({ length: 600 }, (_, at) => `member-${at}`);
  await send(`SADD large ${members.join(' ')}`);
  const snapshot = await store.snapshot();
  await send('SREM large member-0');
  // This forgets the calls of SWAPDB, so the next restore visits all keys.
  await send('CONFIG RESETSTAT');
  await snapshot.restore();
  await send('SET a changed');
  await send('CONFIG RESETSTAT');
  await snapshot.restore();
  expect(await ask('INFO commandstats')).toContain('cmdstat_restore:calls=1,');
  expect(await ask('SORT large ALPHA')).toEqual(members.sort());
  await snapshot.discard();
  await seed.restore();
});

test('blocked clients and subscribers stay connected', async () => {
  const [worker, subscriber] = await Promise.all([server.connect(), server.connect()]);
  const job = send('BLPOP jobs 0', worker);
  const messages = [];
  await subscriber.subscribe('news', (message) => messages.push(message));
  await send('FLUSHALL');
  await seed.restore();
  await sendAll('RPUSH jobs one; PUBLISH news hello');
  expect(asText(await job)).toEqual(['jobs', 'one']);
  await expect.poll(() => messages).toEqual(['hello']);
});

test.each([
  { given: { password: PASSWORD } },
  { variables: { REDIS_PASSWORD: PASSWORD } },
  { variables: { REDIS_ARGS: `--save 1 1 --requirepass "${PASSWORD}"` } },
  { command: ['sh', '-c', 'exec redis-server --requirepass "$SECRET"'], variables: { SECRET: PASSWORD } },
])('the password is found in %j', async (service) => {
  const other = await openRedisStore(accessTo({ port: server.port, ...service }));
  await expect(other.snapshot()).resolves.toBeDefined();
  await other.close();
});

test('a password that cannot be found is asked for', async () => {
  const other = await openRedisStore(accessTo({ port: server.port, variables: { REDIS_PASSWORD: 'wrong' } }));
  await expect(other.snapshot()).rejects.toThrow(/NOAUTH.*"password" in x-state/);
});

test('a server that was killed gets all keys back, and a restore says so while it is down', async () => {
  await server.kill();
  await expect(seed.restore()).rejects.toThrow('ECONNREFUSED');
  expect((await changesOf(seed)).problem).toContain('ECONNREFUSED');
  await server.start();
  app = await server.connect();
  await send('SET extra 1');
  await seed.restore();
  expect(await dump()).toEqual(seeded);
});
