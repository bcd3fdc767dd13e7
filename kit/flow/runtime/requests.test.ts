import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { Requests } from './requests.ts';

test('the wait for a request ends when its page closes', async () => {
  const page = Object.assign(new EventEmitter(), { context: () => new EventEmitter() });
  const status = new Requests(page).expectStatus(/never/, 200, { method: 'GET', timeout: 1000 });
  page.emit('close');

  await expect(status).rejects.toThrow('The page has closed.');
});
