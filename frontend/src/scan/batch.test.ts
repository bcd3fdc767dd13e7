import { beforeEach, expect, test, vi } from 'vitest';
import { Batch } from './batch.ts';

const tape = { id: 'tape', name: 'Tape', unit: 'm', aliases: [] };
const linesOf = (batch) => batch.present().lines.map(({ amount, place, details }) => ({ amount, place, ...details }));

beforeEach(() => {
  const stored = new Map();
  vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) });
  return () => vi.unstubAllGlobals();
});

test('repeats add up and keep their place, while another lot, serial or expiry is a line of its own', () => {
  const batch = new Batch('kim');
  const totals = [batch.add(tape, 0.1, {}, 'van'), batch.add(tape, 0.2, {})];
  for (const details of [{ lot: 'L' }, { serial: 'S' }, { expiry: '2030-01-02' }]) batch.add(tape, 1, details);
  batch.add(tape, 1, { lot: 'L' }, null);

  expect(() => batch.add(tape, 1, { serial: 'S' })).toThrow('Tape with the serial S is in the batch already.');
  expect(totals).toEqual([0.1, 0.3]);
  expect(linesOf(batch)).toEqual([
    { amount: '0.3', place: 'van' },
    { amount: '2', place: '', lot: 'L' },
    { amount: '1', serial: 'S' },
    { amount: '1', expiry: '2030-01-02' },
  ]);
});

test.each([
  [undefined, tape, 'van', true],
  ['van', tape, undefined, true],
  ['van', tape, 'van', true],
  ['van', tape, 'shelf', false],
  ['van', tape, null, false],
  [null, tape, null, true],
  ['van', { id: 'survivor', aliases: ['tape'] }, 'van', true],
  [undefined, { id: 'glue', aliases: [] }, undefined, false],
])('a line in %j holds up a count of %j in %j: %j', (place, item, counted, isHeld) => {
  const batch = new Batch('kim');
  batch.add({ id: 'other', name: 'Other', unit: '' }, 1, {});
  batch.add(tape, 1, {}, place);
  expect(batch.holds(item, counted)).toBe(isHeld);
});

test("one person's tabs share scans, direction and note, but not the mode", () => {
  const [one, other] = [new Batch('kim'), new Batch('kim')];
  one.update({ isOn: true, savesAtOnce: true });
  one.add(tape, 1, {});
  other.update({ direction: 'take' });
  one.update({ details: { note: 'Regatta' } });

  expect(other.present()).toEqual({ ...one.present(), isOn: false, savesAtOnce: false });
  expect(new Batch('kim').present()).toMatchObject({ isOn: true, direction: 'take', details: { note: 'Regatta' } });
  expect(new Batch('pat').present()).toMatchObject({ isOn: false, lines: [] });
  other.removeSaved(other.present());
  expect(one.present()).toEqual({
    isOn: true,
    savesAtOnce: true,
    direction: 'add',
    lines: [],
    unknown: [],
    details: {},
  });
});

test.each([
  ['a repeat', (batch) => batch.add(tape, 0.2, {}), [{ amount: '0.2' }]],
  ['another lot', (batch) => batch.add(tape, 1, { lot: 'L' }), [{ amount: '1', lot: 'L' }]],
  ['an unknown code', (batch) => batch.addUnknown({ code: 'NEW' }), [], [{ code: 'NEW' }]],
])('%s that another tab scans during the save stays, with the direction and note', (_, scan, lines, unknown = []) => {
  const [one, other] = [new Batch('kim'), new Batch('kim')];
  one.add(tape, 0.1, {});
  one.addUnknown({ code: 'SEEN' });
  one.update({ direction: 'take', details: { note: 'Regatta' } });
  const saved = one.present();
  scan(other);
  one.removeSaved(saved);

  expect(linesOf(other)).toEqual(lines);
  expect(other.present()).toMatchObject({ unknown, direction: 'take', details: { note: 'Regatta' } });
});

test.each(['1', '', 'x'])('a line that is changed to %j during its save is not saved again', (amount) => {
  const batch = new Batch('kim');
  batch.add(tape, 2, {});
  const saved = batch.present();
  batch.editLine(saved.lines[0].key, { amount });
  batch.removeSaved(saved);
  expect(linesOf(batch)).toEqual([]);
});

test("an empty batch does not take over another tab's direction, and keeps its own", () => {
  const [one, other] = [new Batch('kim'), new Batch('kim')];
  one.update({ direction: 'take' });
  expect(other.present().direction).toBe('add');
  other.update({ details: { note: 'Regatta' } });
  expect(one.present().direction).toBe('take');
});

test.each([
  ['no scans', () => {}, 'add'],
  ['a line', (batch) => batch.add(tape, 1, {}), 'take'],
  ['an unknown code', (batch) => batch.addUnknown({ code: 'NEW' }), 'take'],
])('a batch that takes is left with %s', (_, scan, direction) => {
  const batch = new Batch('kim');
  batch.update({ direction: 'take', savesAtOnce: true });
  scan(batch);
  batch.pause();
  expect(batch.present()).toMatchObject({ direction, savesAtOnce: false });

  batch.resume(direction === 'add' ? 'take' : 'add');
  expect(batch.present()).toMatchObject({ direction: 'take', isOn: true });
});

test('a batch that an older app stored opens, and one that is damaged is dropped', () => {
  const line = { key: 'k', itemId: 'tape', name: 'Tape', amount: '2', details: {} };
  localStorage.setItem('ainventory.v1.batch.kim', JSON.stringify({ direction: 'take', lines: [line] }));
  localStorage.setItem('ainventory.v1.batch.pat', JSON.stringify({ direction: 'up', lines: [line] }));

  expect(new Batch('kim').present()).toMatchObject({ isOn: true, lines: [line], unknown: [], details: {} });
  expect(new Batch('pat').present()).toMatchObject({ isOn: false, lines: [] });
});
