import { printedCode } from '@ainventory/contract/printed-code';
import type { Page } from '@playwright/test';
import { expect, items, places, test } from '../fixtures/index.ts';
import { newItem, newPlace, numbered } from '../fixtures/test-data.ts';

const { laptop } = items;

/** The makers' measures in millimetres: of the paper, of a label, and to the corner of the first and the last label. */
const SHEETS = [
  ['A4, 21 of 63.5 × 38.1 mm', 21, [210, 297], [63.5, 38.1], [7.2, 15.15], [139.3, 243.75]],
  ['A4, 65 of 38.1 × 21.2 mm', 65, [210, 297], [38.1, 21.2], [4.7, 10.7], [167.2, 265.1]],
  ['Letter, 30 of 2⅝ × 1 in', 30, [215.9, 279.4], [66.7, 25.4], [4.8, 12.7], [144.5, 241.3]],
  ['Label printer, 62 × 29 mm', 1, [62, 29], [62, 29], [0, 0], [0, 0]],
] as const;

const near = (lengths: readonly number[], digits: number): unknown[] =>
  lengths.map((length) => expect.closeTo(length, digits));

/** For each label as it is printed: its left and top edge from the corner of the first page, its width and its height. */
async function printedLabels(page: Page): Promise<number[][]> {
  await page.emulateMedia({ media: 'print' });
  const boxes = await page.evaluate<number[][]>(`[...document.querySelectorAll('figure')].map((label) => {
    const { x, y, width, height } = label.getBoundingClientRect();
    return [x + scrollX, y + scrollY, width, height].map((pixels) => (pixels / 96) * 25.4);
  })`);
  await page.emulateMedia({ media: null });
  return boxes;
}

/** The width and height of each page that the browser prints. */
async function printedPages(page: Page): Promise<number[][]> {
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  const sizes = [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)];
  return sizes.map((size) => size.slice(1).map((points) => (Number(points) / 72) * 25.4));
}

test('each kind of sheet is printed in its size, with its labels in their places, after the used ones', async ({
  shell,
  page,
  api,
}) => {
  const labels = page.getByRole('figure');
  await api.apply(
    newPlace('typo', 'Bx 7'),
    { type: 'location.merge', locationId: 'typo', intoId: places.box.id },
    newPlace('shed', 'Shed'),
    { type: 'location.remove', locationId: 'shed' },
  );
  await shell.open(`/labels?item=${laptop.id}&place=typo&place=shed&place=unknown&place=${places.box.id}`);
  await expect(labels).toRead(`Laptop LT-1400 ${printedCode('item', laptop.id)}`, `Box 7 Shelf A ${places.box.code}`);
  await expect(labels.last().getByRole('img')).toHaveAccessibleName(`QR code ${places.box.code}`);
  await expect(shell.field('In').or(shell.button('Next')).or(shell.placeholder)).toHaveCount(0);
  await expect(page.getByText('Print at 100%, with no margins.')).toBeVisible();
  await expect(shell.field('Used labels to skip')).toHaveValue('0');
  expect(await printedPages(page)).toHaveLength(1);
  await shell.fill({ 'Used labels to skip': '1x23' });
  await expect(shell.field('Used labels to skip')).toHaveValue('12');

  for (const [name, perSheet, paper, label, [left, top], last] of SHEETS) {
    await shell.field('Sheet').selectOption(name);
    await shell.fill({ 'Used labels to skip': Math.max(1, perSheet - 1) });

    expect(await printedPages(page), name).toEqual([near(paper, 0), near(paper, 0)]);
    const corners = [last, [left, paper[1] + top]];
    expect(await printedLabels(page), name).toEqual(corners.map((corner) => near([...corner, ...label], 0.7)));
  }

  const name = 'Countersunk screw with a hexagon socket, stainless steel, M4 x 10';
  await api.apply({ type: 'item.update', itemId: laptop.id, fields: { name } });
  await shell.refresh();
  await expect(labels.getByRole('strong')).toRead(name, 'Box 7');
  const [long = 0, short = 0] = await page.evaluate<number[]>(
    "[...document.querySelectorAll('figure strong > span')].map((text) => parseFloat(getComputedStyle(text).fontSize))",
  );
  expect(long).toBeLessThan(short);
});

test('hundreds of places are listed in part and searched, and labelled in runs of whole sheets', async ({
  shell,
  placePage,
  page,
  api,
}) => {
  const titles = page.getByRole('figure').getByRole('strong');
  const run = page.getByText(/^Labels \d+ to/);
  const bins = numbered(273, (number) => newPlace(`bin-${number}`, `Bin ${number}`, 'hall', 'box'));
  await api.apply(newPlace('hall', 'Hallé'), ...bins.slice(0, 17));
  await shell.open('/places');
  await expect(placePage.listed).toHaveCount(20);
  await expect(shell.field('Search')).toBeHidden();
  await api.apply(
    ...bins.slice(17),
    ...numbered(101, (number) => newItem(`nut-${number}`, { name: `Nut ${number}`, locationId: 'bin-1' })),
  );
  await shell.refresh();
  await expect(placePage.listed).toHaveCount(200);
  await expect(page.getByText(/^And /)).toRead('And 76 more places: search to find them.');
  await shell.fill({ Search: '200 HALLE' });
  await expect(placePage.listed).toRead('Hallé / Bin 200');
  await expect(page.getByText(/^And /)).toBeHidden();

  await shell.goTo('/places/bin-1');
  await expect(placePage.contents).toHaveCount(100);
  await shell.button('Show more').click();
  await expect(placePage.contents).toHaveCount(101);
  await expect(shell.button('Show more')).toBeHidden();

  await shell.goTo(`/labels?in=${places.box.id}`);
  await shell.fill({ 'Only those that match': 'dio' });
  await expect(titles).toRead('Diode');
  await shell.fill({ 'Only those that match': '' });
  await shell.pick('All places');
  await shell.field('In').selectOption('bin-200');
  await shell.fill({ 'Only those that match': 'halle shelf' });
  await expect(shell.placeholder).toRead('Nothing to label');
  await shell.fill({ 'Only those that match': 'halle 200' });
  await expect(titles).toRead('Bin 200');
  await shell.fill({ 'Only those that match': '' });
  await shell.field('In').selectOption(places.shelf.id);
  await expect(titles).toRead('Shelf A', 'Box 7');
  await page.getByText('Tick the ones to print').click();
  await page.getByRole('checkbox', { name: 'Box 7 Shelf A' }).check();
  await page.getByRole('checkbox', { name: 'Shelf A', exact: true }).check();
  await page.getByRole('checkbox', { name: 'Shelf A', exact: true }).uncheck();
  await page.getByText('Tick the ones to print').click();

  // The tick stays, which also spares the browser from drawing a whole run.
  await shell.field('In').selectOption('Any place');
  await shell.pick('Boxes');
  for (const [sheet, size] of Object.entries({ roll: 260, letter: 270, a4Small: 260, a4: 273 })) {
    await shell.field('Sheet').selectOption(sheet);
    await expect(run).toRead(`Labels 1 to ${size} of those that match.`);
  }
  await expect(shell.button('Previous')).toBeDisabled();
  await shell.button('Next').click();
  await shell.button('Previous').click();
  await expect(run).toRead('Labels 1 to 273 of those that match.');
  await shell.button('Next').click();
  await shell.field('In').selectOption('hall');
  await expect(run).toBeHidden();
  await shell.pick('All places');
  await shell.button('Next').click();
  await expect(run).toRead('Labels 274 to 274 of those that match.');
  await expect(shell.button('Next')).toBeDisabled();
  await expect(titles).toRead('Box 7');
  await shell.button('Clear 1 tick').click();
  await expect(titles).toRead('Bin 273');
});
