import { answer } from '../fixtures/ai.ts';
import { expect, test, users } from '../fixtures/index.ts';
import { asPhoto, blurred, FRAME, labelPhoto } from '../utils/images.ts';
import { interceptNext } from '../utils/network.ts';

/* What a photo goes through while it waits on the device. */

const relay = { name: 'Relay 24 V', partNumber: 'RL-2400', category: 'Components' };
const fuse = { name: 'Fuse 5 A', partNumber: 'FU-5010', category: 'Components' };
const UPLOAD = /\/api\/extractions\/.*\?mode=/;
const QUEUED = 'The photo is queued on this device, and is read as soon as that is possible.';

/** A row of "Your photos" has the time between its title and its state. */
const row = (title: string, state: string): RegExp => new RegExp(`^${title} \\d+ \\w+ \\d{4}, \\d\\d:\\d\\d ${state}$`);

test('several photos wait under their names, and each that is dealt with leads to the rest', async ({
  shell,
  onboardPage,
  itemForm,
  page,
  ai,
  db,
}) => {
  const photo = await labelPhoto(relay.name);
  ai.willFind(relay, fuse);
  ai.willFind({ name: '', partNumber: 'X-1', category: '' });
  ai.willReply({ kind: 'refusal' });
  await shell.open('/onboard');
  await expect(shell.content).toHaveText(
    'Add from a photoItemsBoxesPhotograph the part or its labelA model suggests name, part number and category. ' +
      'Nothing is saved until you confirm.Take a photoChoose files',
  );
  await expect(onboardPage.field('Take a photo')).toHaveAttribute('capture', 'environment');
  await expect(onboardPage.field('Choose files')).toHaveAttribute('accept', 'image/*,.heic,.heif');
  const shaken = { ...asPhoto(await blurred(photo.buffer)), name: 'shaken.jpg' };
  await onboardPage.chooseFiles([photo, photo, photo, shaken, asPhoto(Buffer.from('A list'))]);
  await onboardPage.tray.last().getByText('Unreadable').waitFor();
  await expect(onboardPage.tray).toHaveText([
    row('Relay 24 V and 1 more', 'To check'),
    row('X-1', 'To check'),
    row('Photo of items', 'Not read'),
    row('shaken.jpg', 'Blurred'),
    row('photo.jpg', 'Unreadable'),
  ]);

  for (const [left, choices] of [
    [4, ['Discard']],
    [3, ['Discard', 'Send anyway']],
    [2, ['Save item', 'Ask again', 'Discard']],
  ] as const) {
    await onboardPage.tray.last().click();
    await expect(onboardPage.choices).toHaveText([...choices]);
    await onboardPage.button('Discard').click();
    await expect(onboardPage.tray).toHaveCount(left);
  }

  await onboardPage.tray.first().click();
  await expect(onboardPage.source).toHaveText('Read by Gemini. Check it before you save.');
  await expect(shell.content.getByRole('heading', { level: 2 })).toHaveText(['Suggestion 1 of 2', 'Suggestion 2 of 2']);
  await onboardPage.suggestion(1).getByRole('button', { name: 'Reject' }).click();
  await expect(onboardPage.suggestion(1)).toBeHidden();
  await page.getByRole('link', { name: 'Back' }).click();
  await expect(onboardPage.tray).toHaveText([row('Fuse 5 A', 'To check'), row('X-1', 'To check')]);
  await onboardPage.tray.first().click();
  await itemForm.save();
  await expect(onboardPage.tray).toHaveText([row('X-1', 'To check')]);

  await onboardPage.tray.click();
  await expect(shell.content.getByRole('heading', { level: 2 })).toHaveText(['Suggestion']);
  const address = page.url();
  await onboardPage.button('Reject').click();
  await expect(itemForm.heading).toHaveText('New item');
  await shell.goTo(address);
  await expect(shell.content).toHaveText(
    'Add from a photoThis photo is not waiting hereIt has been dealt with, or was taken on another device.',
  );
  await expect.poll(() => db.items()).toMatchObject([{ ...fuse, hasPhoto: 1 }]);
  await expect.poll(() => db.rows('SELECT id FROM photos')).toHaveLength(1);
});

test('a photo of boxes gets past a proxy, a busy server, a lost connection and a lost job', async ({
  shell,
  onboardPage,
  placePage,
  page,
  api,
  ai,
  db,
}) => {
  const status = shell.content.getByRole('status');
  await api.configure('ai', { timeoutSeconds: 120 });
  ai.willReply({ ...answer({ boxes: [] }), held: true }, answer({ boxes: [{ label: 'Nuts' }, { label: 'Bolts' }] }));
  await shell.open('/onboard');
  await onboardPage.field('Boxes').check();
  await expect(shell.content).toContainText(
    'Photograph boxes, bins or drawersA model reads their labels, and each can become a box. Nothing is saved until you confirm.',
  );

  await test.step('a proxy refuses its size', async () => {
    const upload = await interceptNext(page, 'PUT', UPLOAD);
    await onboardPage.startPhoto(await labelPhoto('Nuts', 'Bolts'));
    await expect(status).toHaveText('Sending the photo…');
    await expect(onboardPage.choices).toHaveText(['Next photo', 'Discard']);
    await page.getByRole('link', { name: 'Next photo' }).click();
    await expect(onboardPage.field('Boxes')).toBeChecked();
    await expect(onboardPage.tray).toHaveText([row('Photo of boxes', 'Sending')]);
    await (await upload()).fulfill({ status: 413, contentType: 'text/html', body: '<h1>Too large</h1>' });
    await expect(onboardPage.tray).toHaveText([row('photo.jpg', 'Not sent')]);
    await onboardPage.tray.click();
    await expect(onboardPage.problem).toHaveText(
      'A proxy in front of the server refuses requests of this size. Ask an admin to raise its limit.',
    );
    await expect(onboardPage.choices).toHaveText(['Discard', 'Send again']);
  });

  await test.step('the server is busy, and then out of reach while it reads', async () => {
    const error = { code: 'too-many', message: 'Try again later.' };
    await page.route(UPLOAD, (route) => route.fulfill({ status: 429, json: { error } }));
    await onboardPage.button('Send again').click();
    await expect(status).toHaveText(`Try again later. ${QUEUED}`);
    await page.getByRole('link', { name: 'Next photo' }).click();
    await expect(onboardPage.tray).toHaveText([row('Photo of boxes', 'Queued')]);
    await onboardPage.tray.click();

    // The device's own copy is shown if the server's cannot be had.
    await page.route('/api/photos/*', (route) => route.fulfill({ status: 404, json: {} }));
    const poll = await interceptNext(page, 'GET', /\?wait=true/);
    await page.unroute(UPLOAD);
    await shell.refresh();
    const first = await poll();
    await expect(status).toHaveText('Reading the photo…');
    await page.route(/\?wait=true/, (route) => route.abort());
    await first.abort();
    await expect(status).toHaveText(`The server cannot be reached. ${QUEUED}`);
    await expect.poll(() => ai.requests).toHaveLength(1);
    ai.release();
    await page.unroute(/\?wait=true/);
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  });

  await expect(onboardPage.section('Type the box in').getByRole('alert')).toHaveText(
    'Gemini found no label in this photo. Take another, or type the name in.',
  );
  await expect(onboardPage.photo).toHaveJSProperty('naturalWidth', FRAME.width);
  await onboardPage.fill({ Name: 'Wing nuts' });
  const [job] = await db.rows<{ id: string }>('SELECT id FROM extractions');
  await api.as(users.member).must('DELETE', `/api/extractions/${job?.id}`);
  await onboardPage.button('Ask again').click();

  await expect(onboardPage.suggestion(1).getByLabel('Name')).toHaveValue('Wing nuts');
  for (const number of [1, 2]) await onboardPage.suggestion(number).getByRole('button', { name: 'Add place' }).click();
  await expect(placePage.listed).toHaveText([/^Bolts/, /^Wing nuts/]);
  await expect.poll(() => db.rows('SELECT id FROM photos')).toEqual([]);
});
