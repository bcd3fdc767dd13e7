import { expect, test } from 'vitest';
import { whyItStays } from './adapt.ts';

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
