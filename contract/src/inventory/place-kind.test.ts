import { expect, test } from 'vitest';
import { kindByName, kindInName } from './place-kind.ts';

test.each(['Box 1', 'BOX12', 'Blue crate', 'Toolbox', 'Shelf box 3', 'Bin A-4', 'Werkzeugkiste 2', 'Boîte 3'])(
  '%s is a box',
  (name) => expect(kindByName(name)).toBe('box'),
);

test.each(['Shelf A', 'Box room', 'Bin store', 'Cabinet 1', 'Boxing ring', 'Bookcase', 'Cabin', '7'])(
  '%s is a room or a shelf',
  (name) => expect(kindByName(name)).toBe('place'),
);

test.each([
  ['Étagère 1', 'place'],
  ['Cellar', 'place'],
  ['Kiste Keller', 'box'],
  ['Screws', undefined],
])('the name %s states the kind %s', (name, kind) => expect(kindInName(name)).toBe(kind));
