import { expect, test } from 'vitest';
import { ancestry } from './item.ts';
import { changePlaces, inPresentPlaces, placeIdsOf, presentPlace, survivorOf } from './place-tree.ts';

const place = (id, name, parentId = null, gone?) => ({ id, name, parentId, kind: 'place', ...(gone && { gone }) });
const places = [
  place('room', 'Room'),
  place('box', 'Box', 'room'),
  place('bag', 'Bag', 'room'),
  place('loose', 'BAG'),
  place('typo', 'Bx', 'room', { as: 'merged', intoId: 'box' }),
  place('twin', 'box', 'room', { as: 'twin', intoId: 'box' }),
  place('tin', 'Tin', 'room', { as: 'removed', intoId: 'room' }),
  place('shed', 'Shed', null, { as: 'removed', intoId: null }),
  ...Array.from({ length: 10 }, (_, at) => place(`level${at + 1}`, 'Level', at ? `level${at}` : null)),
];
const tree = {
  location: (id) => places.find((each) => each.id === id),
  childrenOf: (parentId) => places.filter((each) => each.parentId === parentId && !each.gone),
};

const create = (name, parentId?, locationId = 'new') => ({
  type: 'location.create',
  locationId,
  location: { name, parentId },
});
const edit = (locationId, fields) => ({ type: 'location.update', locationId, fields });
const merge = (locationId, intoId) => ({ type: 'location.merge', locationId, intoId });

test.each([
  ['box', 'box', 'box'],
  ['typo', 'box', 'box'],
  ['twin', 'box', 'box'],
  ['tin', 'room', 'tin'],
  ['shed', null, 'shed'],
  ['unknown', 'unknown', undefined],
])('the contents of %s are in %s, and its label finds %s', (id, present, survivor) => {
  expect([presentPlace(id, tree), survivorOf(id, tree)?.id]).toEqual([present, survivor]);
});

test.each([
  [create('Case', 'level9'), { id: 'new', name: 'Case', parentId: 'level9', kind: 'place' }],
  [create('Case', 'typo'), { parentId: 'box' }],
  [create('BOX', 'room'), { id: 'new', gone: { as: 'twin', intoId: 'box' } }],
  [edit('box', { name: 'BOX', kind: 'box' }), { id: 'box', name: 'BOX', kind: 'box', parentId: 'room' }],
  [edit('twin', { name: 'Crate' }), { id: 'box', name: 'Crate' }],
  [edit('box', { name: 'Tin' }), { name: 'Tin' }],
  [edit('bag', { parentId: 'typo' }), { parentId: 'box' }],
  [edit('room', { parentId: 'level8' }), { parentId: 'level8' }],
  [merge('bag', 'typo'), { id: 'bag', gone: { as: 'merged', intoId: 'box' } }],
  [merge('twin', 'bag'), { id: 'box', gone: { as: 'merged', intoId: 'bag' } }],
])('%j changes one place: %j', (operation, changed) => {
  expect(changePlaces(operation, tree)).toMatchObject([changed]);
});

test.each([
  [create('Case', null, 'shed'), 'id-reused', 'A location with this id exists. Use a new id.'],
  [create('Case', 'unknown'), 'invalid', 'The server has no such parent location.'],
  [create('Case', 'level10'), 'invalid', 'Locations have at most 10 levels.'],
  [edit('room', { parentId: 'level9' }), 'invalid', 'Locations have at most 10 levels.'],
  [edit('room', { parentId: 'box' }), 'invalid', 'A location cannot be inside itself.'],
  [edit('unknown', {}), 'invalid', 'The server has no such location.'],
  [edit('box', { name: 'bag' }), 'conflict', 'There is a bag there already. Choose another name, or merge the two.'],
  [edit('tin', {}), 'conflict', 'Tin has been removed.'],
  [edit('typo', {}), 'conflict', 'Bx has been merged into Room / Box.'],
  [merge('box', 'box'), 'invalid', 'A place cannot be merged into itself.'],
  [merge('room', 'box'), 'invalid', 'Box is inside Room. Merge them the other way round.'],
  [
    { type: 'location.remove', locationId: 'room' },
    'conflict',
    'Bag would move out of Room, but BAG exists already. Rename one of the two, or merge them.',
  ],
])('%j is refused', (operation, code, message) => {
  expect(() => changePlaces(operation, tree)).toThrow(expect.objectContaining({ code, message }));
});

test("an item's stock is added up in the places that remain", () => {
  const line = (locationId, quantity) => ({ locationId, quantity });
  const item = { locationId: 'tin', stock: [line('typo', 0.1), line('box', 0.2), line('shed', 3)] };
  const present = inPresentPlaces(item, tree);

  expect(present).toEqual({ locationId: 'room', stock: [line('box', 0.3), line(null, 3)] });
  expect(inPresentPlaces(present, tree)).toBe(present);
  expect(placeIdsOf(present)).toEqual(['room', 'box']);
});

test('a damaged tree with a loop still gives a path', () => {
  const looped = { location: (id) => place(id, id, id === 'a' ? 'b' : 'a') };
  expect(ancestry('a', looped).map(({ id }) => id)).toEqual(['b', 'a']);
});
