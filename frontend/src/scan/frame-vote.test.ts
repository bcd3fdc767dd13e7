import { expect, test } from 'vitest';
import { FrameVote } from './frame-vote.ts';

/** One character a frame: `.` shows no code, and `&` shows both A and B. */
function sightingsOf(frames, msPerFrame = 100) {
  const vote = new FrameVote();
  const codesOf = (frame) => ({ '.': [], '&': ['A', 'B'] })[frame] ?? [frame];
  return [...frames].flatMap((frame, index) => vote.add(codesOf(frame), index * msPerFrame) ?? []);
}

function scansOf(frames, msPerFrame?) {
  return sightingsOf(frames, msPerFrame)
    .flatMap(({ codes }) => codes)
    .join('');
}

test.each([
  ['one valid but wrong frame is not accepted', 'WAAA', 'A'],
  ['nor are two', 'AWWAAA', 'A'],
  ['nothing is accepted until frames agree', 'AWAWAAW', ''],
  ['frames with no code do not spoil the vote', 'A.A..A', 'A'],
  ['a code that stays in the picture is one scan', 'AAAAAAAAAAAA..AAAAAA', 'A'],
  ['a code that leaves and comes back is a second', 'AAA........AAA', 'AA'],
  ['another code counts at once', 'AAABBB', 'AB'],
  ['two codes that are read in turns are one scan each', 'AAABBBAAABBBAAA', 'AB'],
  ['so are two that stay in the picture', `${'&'.repeat(50)}AAABBB`, 'AB'],
  ['a code comes back beside one that never leaves', `&&&${'B'.repeat(30)}&&&`, 'ABA'],
])('%s', (_, frames, scans) => {
  expect(scansOf(frames)).toBe(scans);
});

test.each([
  ['no code', '.', 0.65, 'A'],
  ['no code', '.', 0.75, 'AA'],
  ['another code', 'B', 2.9, 'AB'],
  ['another code', 'B', 3.1, 'ABA'],
])('a code returns after %s (%s) for %d s', (_, frame, seconds, scans) => {
  expect(scansOf(`AAA${frame.repeat(Math.round(seconds * 100))}AAA`, 10)).toBe(scans);
});

test.each([
  ['four empty frames, however slow', 'AAA....AAA', 1000, 'A'],
  ['five empty frames in 0.7 s', 'AAA.....AAA', 140, 'AA'],
  ['another code for exactly 3 s', 'AAABBBAAA', 1000, 'ABA'],
])('a code returns after %s', (_, frames, msPerFrame, scans) => {
  expect(scansOf(frames, msPerFrame)).toBe(scans);
});

test('a code that is forgotten needs three new frames', () => {
  const vote = new FrameVote();
  const threeFrames = () => [1, 2, 3].map(() => vote.add(['A'], 0)?.codes);
  threeFrames();
  vote.forget('A');
  expect(threeFrames()).toEqual([undefined, undefined, ['A']]);
});

test('a short flicker at a high frame rate is not a second scan', () => {
  expect(scansOf('AAA........AAA', 16)).toBe('A');
});

test('a sighting names the codes that are still in the picture', () => {
  expect(sightingsOf('AAA&&&CCC........DDD')).toEqual([
    { codes: ['A'], earlier: [], beside: [] },
    { codes: ['B'], earlier: ['A'], beside: ['A'] },
    { codes: ['C'], earlier: ['A', 'B'], beside: [] },
    { codes: ['D'], earlier: [], beside: [] },
  ]);
});
