import { rm, writeFile } from 'node:fs/promises';
import { MAX_PHOTO_BYTES } from '@ainventory/contract';
import { expect, items, test } from '../fixtures/index.ts';
import { asPhoto, barcodeImage, FRAME, labelPhoto, loadImage, stacked } from '../utils/images.ts';
import { holdNext } from '../utils/network.ts';

/* What the camera and photos make of pictures with several codes, with none, and when something fails. */

const { patchCable, usbCable, laptop, fuse } = items;

test('codes in one picture count by their item and lot, and the camera says why it cannot start', async ({
  shell,
  scanPage,
  camera,
  page,
}) => {
  // The page is told that there is a second camera, which cannot be opened.
  await page.addInitScript(`
    Object.assign(window, { asked: [], streams: [] });
    const { enumerateDevices, getUserMedia } = MediaDevices.prototype;
    MediaDevices.prototype.enumerateDevices = async function () { return [...(await enumerateDevices.call(this)), ...(window.others ?? [])]; };
    MediaDevices.prototype.getUserMedia = async function (wish) {
      asked.push(wish.video.deviceId?.exact ?? wish.video.facingMode);
      if (window.refusal) throw new DOMException('', refusal);
      streams.push(await getUserMedia.call(this, wish));
      return streams.at(-1);
    };`);
  const withLot = (lot: string): Promise<Buffer> => barcodeImage(`(01)0${usbCable.barcode}(10)${lot}`, 'gs1-128');
  async function hold(frame: Buffer, ...lines: string[]): Promise<void> {
    await camera.play(frame);
    await shell.button('Use camera').click();
    await expect(scanPage.batchLines).toRead(...lines);
    await shell.button('Stop camera').click();
  }
  await shell.open('/scan');
  await scanPage.choose('Batch');

  const patch = 'Patch cable 12 in stock Amount of Patch cable';
  const [a, b, c] = ['A', 'B', 'C'].map((lot) => `USB cable 30 in stock · lot ${lot} Amount of USB cable`) as [
    string,
    string,
    string,
  ];
  await hold(await stacked(await barcodeImage('SHIP-77'), await barcodeImage(patchCable.barcode)), patch);
  await hold(await stacked(await barcodeImage(usbCable.barcode), await withLot('A')), patch, a);
  await hold(await stacked(await withLot('B'), await withLot('C')), patch, a, b, c);
  await expect(scanPage.problem).toBeHidden();

  // A number with no check digit is read again as a photo before it is believed. A QR code needs only one try.
  await scanPage.scanWithCamera('123456', 'qrcode');
  await expect(scanPage.problem).toRead('No item has the code 123456. Add it');
  await expect(shell.button('Switch camera').or(shell.button('Turn the torch on')).or(shell.notice)).toHaveCount(0);
  await shell.button('Stop camera').click();
  await shell.button('Remove 123456').click();
  await expect.poll(() => page.evaluate('streams.map(({ active }) => active)')).toEqual([false, false, false, false]);

  await camera.play((await labelPhoto()).buffer);
  await page.evaluate("Object.assign(window, { asked: [], others: [{ kind: 'videoinput', deviceId: 'wide' }] }); null");
  await shell.button('Use camera').click();
  await shell.button('Switch camera').click();
  await expect.poll(() => page.evaluate('asked')).toEqual(['environment', 'wide', 'environment']);
  await shell.button('Stop camera').click();
  for (const [name, cause] of Object.entries({
    NotFoundError: 'This device has no camera.',
    NotReadableError: 'The camera is in use by another app.',
    AbortError: 'The camera could not be started.',
  })) {
    await page.evaluate(`Object.assign(window, { asked: [], refusal: '${name}' }); null`);
    await shell.button('Use camera').click();
    await expect(scanPage.problem).toRead(`${cause} You can still scan a photo or type the code.`);
  }
  expect(await page.evaluate('asked'), 'the chosen camera is tried first').toEqual(['wide', 'environment']);
});

test('a photo that cannot be read says why, and one with an unknown code offers the items that fit its text', async ({
  shell,
  scanPage,
  page,
  context,
}) => {
  const [known, unknown, text] = await Promise.all([
    barcodeImage(laptop.barcode, 'qrcode'),
    barcodeImage('NEW-1', 'qrcode'),
    labelPhoto('Laptop', 'P/N FU-5010'),
  ]);
  await shell.open('/scan');
  await scanPage.scanPhoto({ name: 'notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('Notes') });
  await expect(scanPage.problem).toRead('notes.jpg is not an image that this browser can read. Choose a JPEG or PNG.');
  await expect(shell.errorToast).toBeHidden();

  for (const file of [/decoder\.worker/, /zxing.*\.wasm/]) {
    await context.route(file, (route) => route.abort());
    await scanPage.type(usbCable.barcode);
    await expect(scanPage.itemName).toHaveText(usbCable.name);
    await scanPage.scanPhoto(asPhoto(known));
    await expect(scanPage.problem).toRead(
      'The barcode reader could not be loaded. Type the code, or try again with a connection.',
    );
    await context.unroute(file);
  }
  const reader = await holdNext(page, 'GET', /zxing.*\.wasm/);
  // The browser reads a file itself, which is much faster than being sent 20 MB.
  const largest = test.info().outputPath('largest.jpg');
  await writeFile(largest, Buffer.concat([known], MAX_PHOTO_BYTES));
  await shell.field('Use photo').setInputFiles(largest);
  const load = await reader.made;
  await expect(shell.placeholder).toRead('Looking for a barcode…');
  await load();
  await expect(scanPage.itemName).toHaveText(laptop.name);
  await rm(largest);
  await scanPage.scanPhoto(asPhoto(await barcodeImage('7'.repeat(2001), 'qrcode')));
  await expect(scanPage.problem).toRead('The code is longer than 2000 characters.');

  await context.route('**/worker.min.js', (route) => route.abort());
  await scanPage.scanPhoto(asPhoto(await (await loadImage(text.buffer)).resize(64).toBuffer()));
  await expect(scanPage.problem).toRead(
    'The text reader could not be loaded. Type the code, or try again with a connection.',
  );
  await scanPage.scanPhoto(asPhoto(unknown));
  await expect(shell.field('Barcode')).toHaveValue('NEW-1');
  await context.unrouteAll();

  await page.goBack();
  const below = { input: text.buffer, left: 0, top: FRAME.height };
  const both = await (await loadImage(unknown)).extend({ bottom: FRAME.height }).composite([below]).toBuffer();
  const textReader = await holdNext(page, 'GET', '**/worker.min.js');
  await shell.field('Use photo').setInputFiles(asPhoto(both));
  const release = await textReader.made;
  await expect(shell.placeholder).toRead('Reading the text…');
  await release();
  await shell.placeholder.waitFor({ state: 'hidden' });
  await expect(scanPage.offers.getByRole('strong')).toRead(fuse.name, laptop.name);
  await expect(scanPage.problem).toRead('No item has the code NEW-1. Add it');
  await expect(shell.link('Add it')).toHaveAttribute('href', '/new-item?code=NEW-1');
});
