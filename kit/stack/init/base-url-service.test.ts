import { expect, test } from 'vitest';
import { guessBaseUrlService } from './base-url-service.ts';

const on = (port, more = {}) => ({ ports: [`${port}:${port}`], ...more });

test.each([
  ['by its name', { api: on(8000), frontend: on(3000), db: on(5432) }, 'frontend'],
  ['not by a part of a word', { imgproxy: on(8080), webhooks: on(3000), api: on(8000) }, 'api'],
  ['as the one that is built', { bucket: on(8080), wiki: on(4567, { build: '.' }) }, 'wiki'],
  ['as one that no other needs', { search: on(9200), charts: on(5601, { depends_on: ['search'] }) }, 'charts'],
  ['by its port', { ledger: on(1521), login: on(8080) }, 'login'],
  ['not among databases', { db: on(5432) }, undefined],
])('the service that a browser opens is found %s', (_, services, expected) => {
  expect(guessBaseUrlService(services)).toBe(expected);
});
