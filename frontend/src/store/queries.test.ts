import { printedCode } from '@ainventory/contract';
import { Dexie } from 'dexie';
import { IDBKeyRange } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { TestDevice } from '../testing/test-device.ts';
import { holdings, lookUp, search } from './queries.ts';

const SEARCHES = {
  ışık: 'Işık',
  ΑΙΣ: 'Αισθητήρας',
  "baker's": 'Baker’s twine',
  lopata: 'Łopata',
  massband: 'Maßband',
  '10uF': 'Capacitor 10µF',
};
const LABELS = {
  '{pbn:PICK01,on:WM01,pc:C900002,pm:SER340,qty:10,mc:,cc:1}': 'Serial chip',
  '{pc:C900003,pm:NE555,qty:10}': 'Timer',
  'QTY:100 PN:SCR-M3X10 PO:1000001/1 MPN:B3X10/BN384': 'Screw M3',
  '[)>␞06␝P999-OPA1-ND␝1POPA1␝Q5': 'Op amp',
  '[01]04000000000013[15]270205': 'Glue',
};
const ITEMS = [
  ...Object.values(SEARCHES).map((name) => ({ name })),
  { name: 'Serial chip', partNumber: 'SER340' },
  { name: 'Timer', partNumber: 'C900003' },
  { name: 'Screw M3', partNumber: 'SCR-M3X10' },
  { name: 'Op amp', partNumber: '999-OPA1-ND' },
  { name: 'Glue', barcodes: ['4000000000013'] },
];
const operations = ITEMS.map((item, index) => ({ type: 'item.create', itemId: `item-${index}`, item }));

const namesOf = (items) => items.map(({ name }) => name);
const searchOn = async (device, query) => namesOf(await device.query((view) => search(view, query, 'all', 10)));

test('the server and a device find the same item for each search and each label', async () => {
  const server = await testServer({ operations });
  const device = new TestDevice(server, 'member');
  await device.sync();

  for (const [q, name] of Object.entries(SEARCHES)) {
    expect(namesOf((await server.get(`/api/items?${new URLSearchParams({ q })}`)).items)).toEqual([name]);
    expect(await searchOn(device, q)).toEqual([name]);
  }
  for (const [code, name] of Object.entries(LABELS)) {
    expect(namesOf((await server.get(`/api/lookup?${new URLSearchParams({ code })}`)).items)).toEqual([name]);
    expect(namesOf((await device.query((view) => lookUp(view, code))).items)).toEqual([name]);
  }
});

const place = (locationId, name, parentId?) => ({ type: 'location.create', locationId, location: { name, parentId } });
const thing = (itemId, name, item) => ({ type: 'item.create', itemId, item: { name, quantity: 5, ...item } });
const STORE_ROOM = [
  place('cellar', 'Cellar'),
  ...['A', 'B'].map((letter) => place(letter, `Shelf ${letter}`, 'cellar')),
  ...[7, 10, 70].map((number) => place(`box-${number}`, `Box ${number}`, 'A')),
  place('van', 'Van'),
  thing('peg-10', 'Peg 10', { locationId: 'box-7', category: 'Camping' }),
  thing('peg-2', 'Peg 2', { locationId: 'box-70', category: 'Camping', barcodes: ['777'] }),
  thing('rope', 'Rope', { locationId: 'B', minimum: 50 }),
  thing('twine', 'Twine', { locationId: 'box-10' }),
  thing('cab-0042', 'Cord', {}),
  { type: 'item.merge', itemId: 'cab-0042', intoId: 'twine' },
  { type: 'stock.move', itemId: 'rope', quantity: 1, toLocationId: 'van' },
];
const misread = (kind, id) => printedCode(kind, id).replaceAll('0', 'O').replaceAll('1', 'l').toLowerCase();

async function storeRoom() {
  const server = await testServer({ operations: STORE_ROOM });
  const device = new TestDevice(server, 'member');
  await device.sync();
  const onServer = async (q) => namesOf((await server.get(`/api/items?${new URLSearchParams({ q })}`)).items);
  async function expectFinds(searches, ...finders) {
    for (const find of finders)
      for (const [query, names] of Object.entries(searches)) expect(await find(query), query).toEqual(names);
  }
  return { server, device, onServer, onDevice: (query) => searchOn(device, query), expectFinds };
}

test('both find items by place, category and printed code, and sort 2 before 10', async () => {
  const { server, device, onServer, onDevice, expectFinds } = await storeRoom();
  const searches = {
    cellar: ['Peg 2', 'Peg 10', 'Rope', 'Twine'],
    'shelf a': ['Peg 2', 'Peg 10', 'Twine'],
    'Cellar / Shelf B': ['Rope'],
    'box 7': ['Peg 10'],
    'box 77': [],
    'peg 7': ['Peg 2'],
    van: ['Rope'],
    camp: ['Peg 2', 'Peg 10'],
    'camping 10': ['Peg 10'],
    'camping van': [],
    'box (': [],
    [printedCode('item', 'rope').slice(0, 6)]: ['Rope'],
    [misread('item', 'cab-0042')]: ['Twine'],
    ...Object.fromEntries(STORE_ROOM.slice(7, 11).map(({ itemId, item }) => [misread('item', itemId), [item.name]])),
    [misread('location', 'A')]: ['Peg 2', 'Peg 10', 'Twine'],
  };
  expect(Object.keys(searches).slice(-6).join()).toMatch(/o.*l|l.*o/);
  await expectFinds(searches, onServer, onDevice);
  expect(namesOf(await device.query((view) => search(view, 'van', 'low', 10)))).toEqual(['Rope']);

  const codes = Object.fromEntries(Object.entries(searches).slice(-6, -1));
  codes[misread('location', 'box-7').replace(/.{4}/g, '$&-')] = ['Peg 10'];
  await expectFinds(
    codes,
    async (code) => namesOf((await server.get(`/api/lookup?code=${code}`)).items),
    async (code) => namesOf((await device.query((view) => lookUp(view, code))).items),
  );

  const first = await server.get('/api/items?q=camping&limit=1');
  expect(namesOf((await server.get(`/api/items?q=camping&cursor=${first.next}`)).items)).toEqual(['Peg 10']);
});

test('search and contents follow a renamed category, and places that are renamed or merged offline', async () => {
  const { server, device, onServer, onDevice, expectFinds } = await storeRoom();
  const [{ id }] = (await server.get('/api/admin/categories')).categories;
  await server.call('PUT', `/api/admin/categories/${id}`, { name: 'Tents' });
  await device.sync();
  await device.outbox.add(
    { type: 'location.update', locationId: 'cellar', fields: { name: 'Basement' } },
    { type: 'location.merge', locationId: 'box-70', intoId: 'B' },
    { type: 'location.merge', locationId: 'van', intoId: 'B' },
    { type: 'stock.adjust', itemId: 'rope', locationId: 'B', delta: -5 },
  );
  const searches = {
    camping: [],
    cellar: [],
    'box 70': [],
    'basement tents': ['Peg 2', 'Peg 10'],
    'shelf b': ['Peg 2', 'Rope'],
    [printedCode('location', 'box-70')]: ['Peg 2', 'Rope'],
  };
  const contents = async () =>
    (await device.query((view) => holdings(view, 'cellar', 10))).map(
      ({ item, place }) => `${place.name}: ${item.name}`,
    );
  const expected = ['Box 7: Peg 10', 'Box 10: Twine', 'Shelf B: Peg 2', 'Shelf B: Rope'];

  await expectFinds(searches, onDevice);
  expect(await contents()).toEqual(expected);
  await device.sync();
  expect(await device.states()).toEqual([]);
  await expectFinds(searches, onServer, onDevice);
  expect(await contents()).toEqual(expected);
});

test.each([1, 2, 3])(
  'storage of version %i gets new search keys with no connection, and keeps its queue',
  async (version) => {
    const server = await testServer({ operations });
    const { items } = await server.get('/api/changes');
    const device = new TestDevice(server, 'member');
    const old = new Dexie('ainventory', { indexedDB: device.storage, IDBKeyRange });
    old
      .version(version)
      .stores({ items: 'id, *keys', listings: '', locations: 'id', categories: 'id', meta: '', outbox: '++' });
    for (const record of items) {
      const key = record.name
        .normalize('NFKD')
        .toLowerCase()
        .replace(/[\u0300-\u036f]/g, '');
      await old.items.put({ id: record.id, keys: [`code:${record.code}`], record });
      await old.listings.put(null, [key, record.id, record.partNumber, key].join('\u0001'));
    }
    const operation = { id: crypto.randomUUID(), at: 0, type: 'stock.adjust', itemId: 'item-6', delta: 1 };
    await old.outbox.add({ version: 1, userId: 'member', subject: 'Serial chip', operation });
    old.close();

    for (const [query, name] of Object.entries(SEARCHES)) expect(await searchOn(device, query)).toEqual([name]);
    expect(await device.items()).toHaveLength(ITEMS.length);
    expect(await device.states()).toEqual(['pending']);
  },
);
