import { Dexie } from 'dexie';
import { IDBKeyRange } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { TestDevice } from '../testing/test-device.ts';
import { toRow } from './item-keys.ts';
import { lookUp, search } from './queries.ts';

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

test('storage of version 1 gets new search keys with no connection, and keeps its queue', async () => {
  const server = await testServer({ operations });
  const { items } = await server.get('/api/changes');
  const device = new TestDevice(server, 'member');
  const old = new Dexie('ainventory', { indexedDB: device.storage, IDBKeyRange });
  old
    .version(1)
    .stores({ items: 'id, *keys', listings: '', locations: 'id', categories: 'id', meta: '', outbox: '++' });
  for (const record of items) {
    const key = record.name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, '');
    await old.items.put(toRow(record));
    await old.listings.put(null, [key, record.id, record.partNumber, key].join('\u0001'));
  }
  const operation = { id: crypto.randomUUID(), at: 0, type: 'stock.adjust', itemId: 'item-6', delta: 1 };
  await old.outbox.add({ version: 1, userId: 'member', subject: 'Serial chip', operation });
  old.close();

  for (const [query, name] of Object.entries(SEARCHES)) expect(await searchOn(device, query)).toEqual([name]);
  expect(await device.items()).toHaveLength(ITEMS.length);
  expect(await device.states()).toEqual(['pending']);
});
