import { expect, test } from 'vitest';
import { LocalCatalog } from '../store/local-catalog.ts';
import { placeOptions } from './place-options.ts';

const place = (id, name, parentId = null) => ({ id, name, parentId, code: `code of ${id}` });

test('a select tells places with one path apart, and leaves out unsynced ones and those inside the given one', () => {
  const places = [place('room', 'Room'), place('box', 'Box', 'room'), place('old', 'Van'), place('new', 'Van')];
  const catalog = new LocalCatalog([], places);
  catalog.locationId('Attic');
  const vans = [
    ['old', 'Van (code of old)'],
    ['new', 'Van (code of new)'],
  ];

  expect(placeOptions(catalog)).toEqual([['room', 'Room'], ['box', 'Room / Box'], ...vans]);
  expect(placeOptions(catalog, 'room')).toEqual(vans);
});
