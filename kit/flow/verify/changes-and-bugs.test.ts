import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mapOn, verifyOn } from '../testing/commands.ts';
import { CHECKOUT, changed, HELP, SHOP } from '../testing/shop.ts';
import { folder, sharedFlowBrowser, site } from '../testing/site.ts';

const flowBrowser = sharedFlowBrowser();
let learned: Promise<Record<string, string>>;

const filesOf = ({ dir, read }) => Object.fromEntries(readdirSync(dir).map((name) => [name, read(name)]));

async function learn() {
  const [app, files] = [await site({ '/': SHOP, '/help': HELP }), folder({ 'a.flow.yml': CHECKOUT })];
  await mapOn(flowBrowser, app, files.path('mapping.yml'));
  expect(await verifyOn(flowBrowser, app, files.path('a.flow.yml'), { write: true })).toMatchObject({
    verdict: 'PASS',
    rounds: 1,
  });
  return filesOf(files);
}

/** All at once, since each spends most of its time waiting for an element that is gone. */
async function verifyEach(pages) {
  learned ??= learn();
  const before = await learned;
  const results = Object.entries(pages).map(async ([name, page]) => {
    const files = folder(before);
    const app = await site({ '/': page, '/help': HELP });
    const verifyWith = (accept) => verifyOn(flowBrowser, app, files.path('a.flow.yml'), { write: true, accept });
    const first = await verifyWith([]);
    const accept = first.corrections.filter(({ kind }) => kind === 'candidate').map(({ id }) => id);
    const result = accept.length > 0 ? await verifyWith(accept) : first;
    return [name, { ...result, wasAccepted: accept.length > 0, before, after: filesOf(files) }];
  });
  return Object.fromEntries(await Promise.all(results));
}

const table = (results, pick) =>
  Object.fromEntries(Object.entries(results).map(([name, result]) => [name, pick(result)]));

test('ten cosmetic changes are repaired, and those that change words once they are accepted', async () => {
  const results = await verifyEach({
    'button reworded': changed(['>Place order<', '>Place your order<']),
    'button becomes a link': changed([/<button type="button" (class="btn primary".*)button>/, '<a href="#" $1a>']),
    'button renamed, restyled and swapped': changed([
      /(<button[^>]*)btn primary(.*>)Place order(.*)\n(.*)/,
      '$4\n$1cta$2Place Order →$3',
    ]),
    'label reworded': changed(['Surname', 'Last name']),
    'label becomes a placeholder': changed([
      /<label>Email (<input.*)><\/label>/,
      '<div>$1 placeholder="Your email"></div>',
    ]),
    'placeholder reworded': changed(['Discount code', 'Voucher']),
    'list renamed and wrapped': changed([
      /<label>Shipping(.*)<\/label>/,
      '<fieldset><label>Delivery$1</label></fieldset>',
    ]),
    'checkbox reworded': changed(['I accept the terms', 'I agree to the terms and conditions']),
    'test id renamed': changed(['data-testid="total"', 'data-testid="order-total"']),
    'link repeated in a new footer': changed([
      '</main>',
      '</main><footer><a href="/help?footer">Track your order</a></footer>',
    ]),
  });

  expect(
    table(results, ({ verdict, made, notes }) =>
      verdict === 'PASS' ? made.map((one) => one.replace(/.*? → /, '')) : notes,
    ),
  ).toEqual({
    'button reworded': ['button "Place your order"'],
    'button becomes a link': ['link "Place order"'],
    'button renamed, restyled and swapped': ['button "Place Order →"'],
    'label reworded': ['textbox "Last name"'],
    'label becomes a placeholder': [expect.stringContaining('"Your email"')],
    'placeholder reworded': [expect.stringContaining('"Voucher"')],
    'list renamed and wrapped': ['combobox "Delivery"'],
    'checkbox reworded': ['checkbox "I agree to the terms and conditions"'],
    'test id renamed': ['test id "order-total"'],
    'link repeated in a new footer': ['link "Track your order" in main'],
  });
  expect(Object.keys(results).filter((name) => !results[name].wasAccepted)).toEqual([
    'button becomes a link',
    'button renamed, restyled and swapped',
    'test id renamed',
    'link repeated in a new footer',
  ]);
  expect(Object.values(results).map(({ rounds }) => rounds)).toEqual(Array(10).fill(2));

  const { before, after } = results['placeholder reworded'];
  expect(after['a.flow.yml']).toBe(
    before['a.flow.yml'].replace('placeholder: Discount code', '{ placeholder: Voucher }'),
  );
});

test('ten real bugs still fail and nothing is saved, even if every candidate is accepted', async () => {
  const results = await verifyEach({
    'button removed': changed([/<button.*Place order.*/, '']),
    'wrong total': changed(['b.textContent = sum', "b.textContent = sum + b.matches('.total')"]),
    'dead handler': changed(["=== 'order'", "=== 'odrer'"]),
    'field removed, and the next slides up': changed([/<label>First name.*/, ''], ['first.value && ', '']),
    'product missing, and its twin costs the same': changed([/<li>Cable 2 m.*/, '']),
    'total removed, and the subtotal is the same': changed([/<div class="row">Total.*/, '']),
    'wrong total under a new test id': changed(
      ['"total">0', '"order-total">0'],
      ['= sum;', "= sum + b.matches('.total');"],
    ),
    'button disabled': changed(['data-do="order"', 'data-do="order" disabled']),
    'button reworded, and its handler dead': changed(
      ['>Place order<', '>Place your order<'],
      ["=== 'order'", "=== 'odrer'"],
    ),
    'link leads to the wrong page': changed(['class="more" href="/help"', 'class="more" href="/?again"']),
  });

  expect(table(results, ({ verdict, failedAt }) => `${verdict} ${failedAt}`)).toEqual({
    'button removed': 'FAIL Click home.place-order-button',
    'wrong total': 'FAIL Expect home.total to have the text "10"',
    'dead handler': 'FAIL Expect status to have the text "Thank you, Lee"',
    'field removed, and the next slides up': 'FAIL Fill home.first-name-field with "Ann"',
    'product missing, and its twin costs the same': 'FAIL Click button "Add Cable 2 m"',
    'total removed, and the subtotal is the same': 'FAIL Expect home.total to have the text "10"',
    'wrong total under a new test id': 'FAIL Expect home.total to have the text "10"',
    'button disabled': 'FAIL Click home.place-order-button',
    'button reworded, and its handler dead': 'FAIL Expect status to have the text "Thank you, Lee"',
    'link leads to the wrong page': 'FAIL Expect heading "Where is my order?" to be visible',
  });
  for (const { before, after } of Object.values(results)) expect(after).toEqual(before);
});
