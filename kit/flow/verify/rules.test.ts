import { expect, test } from 'vitest';
import { whyItStays } from './adapt.ts';
import { whyNot } from './rules.ts';

/** For a button that has kept its id, so that the matcher is sure of it. */
const renamed = (from, to) =>
  whyNot({ verb: 'click' }, { id: 'go', name: from }, { kind: 'control', fingerprint: { id: 'go', name: to } });

test.each([
  'undefined',
  'Order null books',
  'Order for $NaN',
  '[object Object]',
  '{{ label }}',
  'Order {count} books',
  'Order %s',
  'order.form.submit',
  'PLACE_ORDER',
  'Translation missing: en.order',
  '<b>Place order</b>',
  'Place&nbsp;order',
  'Place order â†’',
  undefined,
])('a label that has become %s is a bug', (label) => {
  expect(renamed('Place order', label)).toMatch(/^has (a label that looks broken|lost its label)$/);
});

test.each([
  ['Place order', 'Cancel order'],
  ['Save', "Don't save"],
  ['I accept the terms', 'I do not accept the terms'],
])('"%s" is not "%s" in other words', (from, to) => {
  expect(renamed(from, to)).toBe('says the opposite');
});

test.each([
  ['Place order', 'Bestellung aufgeben'],
  ['Place order', 'Order now...'],
  ['Place order', 'Order 20% cheaper'],
  ['Cancel', 'Not now'],
  ['Allow null', 'Accept null'],
  ['report.pdf', 'summary.pdf'],
])('"%s" may become "%s"', (from, to) => {
  expect(renamed(from, to)).toBeUndefined();
});

test.each([
  '503 Service is down',
  'Warning: your card was declined',
  'Uncaught exception: x is not a function',
  'Page not found',
  'Only 1 left, so your order was changed',
  'Zahlung abgelehnt',
  'The newsletter service timed out',
])('the dialog "%s" stays open', (text) => {
  expect(whyItStays({ role: 'dialog', text: `${text} Close` })).toBeDefined();
});

test.each([
  'We use cookies',
  'Get our newsletter',
  "What's new in 2.0",
  'Welcome! Take the tour',
  'Rate us. No thanks',
])('the dialog "%s" may be closed', (text) => {
  expect(whyItStays({ role: 'dialog', text: `${text} Close` })).toBeUndefined();
});
