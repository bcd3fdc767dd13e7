import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Fingerprint } from './fingerprint.ts';
import { match } from './match.ts';

const nth = (number: number): string => (number > 1 ? `[${number}]` : '');

function button(text: string, place: number, more: Fingerprint = {}): Fingerprint {
  const where: Fingerprint = { path: `main/form/p/button${nth(place)}`, box: [place * 100, 400, 90, 32] };
  return { tag: 'button', role: 'button', text, classes: 'btn', ...where, ...more };
}

function field(name: string | undefined, place: number, more: Fingerprint = {}): Fingerprint {
  const where: Fingerprint = { path: `main/form/div${nth(place)}/input`, box: [100, place * 60, 300, 32] };
  return { tag: 'input', role: 'textbox', type: 'text', name, classes: 'control', ...where, ...more };
}

function inRow(row: number, more: Fingerprint): Fingerprint {
  return { path: `main/ul/li${nth(row)}/${more.tag}`, box: [500, row * 24, 60, 20], ...more };
}

const link = (text: string, more: Fingerprint): Fingerprint => ({ tag: 'a', role: 'link', text, ...more });
const remove = (row: number, near: string) => inRow(row, { tag: 'button', role: 'button', text: 'Delete', near });
const price = (row: number, near: string) => inRow(row, { tag: 'span', classes: 'price', near });

const PAGE: Fingerprint[] = [
  { tag: 'h1', role: 'heading', text: 'Your account', path: 'main/h1', box: [100, 10, 600, 40] },
  link('Home', { href: '/', path: 'nav/a', box: [0, 0, 50, 20] }),
  field('City', 4, { id: 'city', field: 'city', placeholder: 'Your town', near: 'City' }),
  button('Help', 5, { testId: 'help-button' }),
];

/** A title, the element as it was, and the candidates that join the page. */
type Case = [string, Fingerprint, ...Fingerprint[]];

describe('finds the first candidate', () => {
  test.each<Case>([
    [
      'a button gains a word',
      button('Save', 1, { near: 'Cancel' }),
      button('Save changes', 1, { near: 'Cancel' }),
      button('Cancel', 2, { near: 'Save changes' }),
    ],
    [
      'a button gains a word that is also in the text around it',
      button('Save', 1, { near: 'Unsaved changes' }),
      button('Save changes', 1, { near: 'Unsaved changes' }),
    ],
    [
      'a word of a button is swapped',
      button('Add to cart', 1, { near: 'Add to wishlist' }),
      button('Add to basket', 1, { near: 'Add to wishlist' }),
      button('Add to wishlist', 2, { near: 'Add to basket' }),
    ],
    [
      'a field has a new label and its id',
      field('Email', 1, { id: 'email', near: 'Email Postal address' }),
      field('E-mail address', 1, { id: 'email', near: 'E-mail address Postal address' }),
      field('Postal address', 2, { id: 'address' }),
    ],
    [
      'a field has a new label and its name attribute',
      field('Surname', 2, { field: 'surname', near: 'First name Surname' }),
      field('Last name', 2, { field: 'surname', near: 'First name Last name' }),
      field('First name', 1, { field: 'given', near: 'First name Last name' }),
    ],
    [
      'a field has a new placeholder and its id',
      field(undefined, 1, { id: 'zip', placeholder: 'e.g. 12345' }),
      field(undefined, 1, { id: 'zip', placeholder: 'Postcode, such as 90210' }),
      field(undefined, 2, { id: 'street', placeholder: 'Street' }),
    ],
    [
      'a field that is named by its placeholder has a new one and its id',
      field('e.g. 12345', 1, { id: 'zip', placeholder: 'e.g. 12345' }),
      field('e.g. 90210', 1, { id: 'zip', placeholder: 'e.g. 90210' }),
    ],
    [
      'a button becomes a link',
      button('Checkout', 1),
      link('Checkout', { href: '/checkout', path: 'main/form/p/a', box: [100, 400, 70, 20] }),
      button('Back', 1, { box: [200, 400, 90, 32] }),
    ],
    ['a test id is renamed', button('Save', 1, { testId: 'save' }), button('Save', 1, { testId: 'profile-submit' })],
    [
      'an element without text keeps its neighbours, tag and place',
      price(2, 'Blue mug'),
      { ...price(2, 'Blue mug'), classes: 'amount' },
      price(1, 'Red mug'),
      price(3, 'Blue plate'),
    ],
    ['a row moves down', remove(1, 'Blue mug'), remove(2, 'Blue mug'), remove(1, 'Teapot')],
    ['two names with numbers swap places', button('Cable 2 m', 1), button('Cable 2 m', 2), button('Cable 3 m', 1)],
    [
      'a link stands between wrappers with its text',
      link('Orders', { path: 'nav/a[2]' }),
      link('Orders', { path: 'nav/div/a' }),
      { tag: 'div', text: 'Orders', path: 'nav/div' },
      { tag: 'span', text: 'Orders', path: 'nav/div/a/span' },
    ],
    ['only role and name are known', { role: 'button', name: 'Save' }, button('Save changes', 1), button('Cancel', 2)],
    ['only role and name are known, and the role changed', { role: 'link', name: 'Log in' }, button('Login', 1)],
    [
      'only the name is known',
      { name: 'Email' },
      field('E-mail', 1),
      { tag: 'label', text: 'E-mail', path: 'main/form/div/label' },
    ],
    [
      'only the text is known',
      { text: 'Order placed' },
      { tag: 'span', text: 'Order placed!', path: 'main/div/span' },
      { tag: 'div', text: 'Order placed!', path: 'main/div' },
    ],
    [
      'only the placeholder is known',
      { placeholder: 'Search' },
      field(undefined, 1, { placeholder: 'Search items…' }),
      button('Search', 1),
    ],
    [
      'only the test id is known',
      { testId: 'save-btn' },
      button('Save', 1, { testId: 'saveButton' }),
      button('Cancel', 2, { testId: 'cancel-btn' }),
    ],
  ])('when %s', (_, before, ...candidates) => {
    const { best, declined } = match(before, [...PAGE, ...candidates]);
    expect([best, declined]).toEqual([PAGE.length, undefined]);
  });
});

describe('is never sure', () => {
  test.each<Case>([
    [
      'the next field slides into the place',
      field('Email', 1, { id: 'email', field: 'email', near: 'Email Phone' }),
      field('Phone', 1, { id: 'phone', field: 'phone', near: 'Phone' }),
    ],
    [
      'the next field also takes over a counted id',
      field('Billing address line', 1, { id: ':r1:', near: 'Shipping address line' }),
      field('Shipping address line', 1, { id: ':r1:' }),
    ],
    [
      'a field with a like label and another name attribute is in the place',
      field('Work phone number', 1, { field: 'work' }),
      field('Home phone number', 1, { field: 'home' }),
    ],
    ['Cancel slides into the place of Save', button('Save', 1, { near: 'Cancel' }), button('Cancel', 1)],
    [
      'a neighbour with a like label slides into the place',
      button('Add to cart', 1, { near: 'Blue mug Add to wishlist' }),
      button('Add to wishlist', 1, { near: 'Blue mug' }),
    ],
    ['the next row slides up', remove(1, 'Blue mug'), remove(1, 'Teapot')],
    ['the next row differs only in a number', remove(1, 'USB cable, black, 2 m'), remove(1, 'USB cable, black, 3 m')],
    ['the next row slides up under an element without text', price(1, 'Blue mug'), price(1, 'Red mug')],
    [
      'another radio button of the group is left',
      field('Card', 1, { role: 'radio', field: 'pay' }),
      field('Invoice', 1, { role: 'radio', field: 'pay' }),
    ],
    ['the names differ in a number', button('Cable 2 m', 1, { id: 'cable' }), button('Cable 3 m', 1, { id: 'cable' })],
    ['a name gains a number', field('Street address', 1), field('Street address 2', 1)],
    ['a name turns into its opposite', button('Sign in', 1, { id: 'auth' }), button('Sign out', 1, { id: 'auth' })],
    ['a command widens', button('Delete', 1), button('Delete all', 1)],
    ['only a heading has the text', button('Sign in', 1), { tag: 'h2', role: 'heading', text: 'Sign in', path: 'h2' }],
    ['a locator differs in a number', { text: 'Cable 2 m' }, button('Cable 3 m', 1)],
    ['a locator differs in a word', { role: 'button', name: 'Add to cart' }, button('Add to wishlist', 1)],
    ['a test id differs in a word', { testId: 'order-save-btn' }, button('Go', 1, { testId: 'order-send-btn' })],
    ['nothing is known', {}],
  ])('when %s', (_, before, ...candidates) => {
    const { declined, doubt } = match(before, [...PAGE, ...candidates]);
    expect(declined ?? doubt).toBeDefined();
  });

  test('when there are no candidates', () => {
    expect(match(button('Save', 1), [])).toEqual({ score: 0, declined: 'nothing-alike' });
  });
});

test.each<Case>([
  ['captured', button('Save', 2), button('Save', 1), button('Save', 3)],
  ['a locator', { role: 'button', name: 'Save' }, button('Save draft', 1), button('Save changes', 2)],
])('names the rival of two that are equally alike (%s)', (_, before, ...candidates) => {
  const { best, rival, declined } = match(before, [...candidates, ...PAGE]);
  expect(declined).toBe('too-close');
  expect([best, rival].sort()).toEqual([0, 1]);
});

describe('a button that keeps its id and its place', () => {
  const renamed = (from: string, to: string) =>
    match(button(from, 1, { id: 'go' }), [...PAGE, button(to, 1, { id: 'go' })]);

  test.each([
    ['Export CSV', 'Export PDF'],
    ['Send to Ann', 'Send to Bob'],
    ['Send to Ann', 'Send to Anna'],
    ['Save', 'Save and publish'],
    ['Save and close', 'Save'],
    ['Reply', 'Reply all'],
    ['Move from A to B', 'Move from B to A'],
    ['Pay $5', 'Pay €5'],
    ['Pay 5 $', 'Pay 5 €'],
    ['Add 1.5 kg', 'Add 15 kg'],
    ['Adjust by 5', 'Adjust by -5'],
    ['Adjust by 5', 'Adjust by − 5'],
    ['Learn C', 'Learn C++'],
    ['Zoom +', 'Zoom −'],
    ['Vote 👍', 'Vote 👎'],
    ['‹', '›'],
    ['Mail ann.lee@shop.example', 'Mail annlee@shop.example'],
    ['Speichern', 'Nicht speichern'],
    ['Aktivieren', 'Deaktivieren'],
    ['Ajouter au panier', 'Ajouter aux favoris'],
    ['Enviar a Ana', 'Enviar a Eva'],
    ['Включить', 'Выключить'],
    ['保存', '保存并发布'],
    ['承認する', '承認しない'],
    ['Place order', 'undefined'],
  ])('needs a person if "%s" becomes "%s"', (from, to) => {
    expect(renamed(from, to)).toMatchObject({ best: PAGE.length, doubt: 'its label says something else' });
  });

  test.each([
    ['Log in', 'LOGIN'],
    ['E-mail', 'Email: *'],
    ['Export', 'Export…'],
    ['Next', 'Next →'],
    ['Clear (1)', 'Clear ( 1 )'],
    ['Löschen', 'LÖSCHEN'],
  ])('is sure if "%s" becomes "%s"', (from, to) => {
    expect(renamed(from, to)).toEqual({ best: PAGE.length, score: expect.any(Number) });
  });
});

test.each<[string, Fingerprint, Fingerprint]>([
  ['it leads to another address', { href: '/report.csv' }, { href: '/report.pdf' }],
  ['its identifier names something else', { testId: 'export-csv' }, { testId: 'export-pdf' }],
  ['the text around it has changed', { context: 'Invoice for Ann' }, { context: 'Invoice for Bob' }],
  ['its label says something else', { name: 'Export', text: 'CSV' }, { name: 'Export', text: 'PDF' }],
])('a control with the old label needs a person if %s', (doubt, before, after) => {
  expect(match(button('Export', 1, before), [button('Export', 1, after)]).doubt).toBe(doubt);
});

test('the role settles a tie', () => {
  const candidates = [link('Sign in now', { href: '/in', path: 'nav/a' }), button('Sign in now', 1)];
  expect(match({ role: 'button', name: 'Sign in' }, candidates)).toEqual({
    best: 1,
    score: expect.any(Number),
    doubt: expect.any(String),
  });
});

describe('on a page of 2,000 elements', () => {
  const crowd = Array.from({ length: 2000 }, (_, row) =>
    inRow(row, link(`Story ${row} of the day`, { href: `/stories/${row}`, near: 'Read more about this '.repeat(5) })),
  );
  const pricing = link('Pricing', { href: '/pricing', path: 'header/nav/a[2]', box: [600, 10, 60, 20], near: 'Docs' });
  const namesake: Fingerprint = { ...pricing, path: 'footer/div/a', box: [100, 3000, 60, 20], near: 'Jobs' };

  test("does not take the footer's link for the menu's", () => {
    expect(match(pricing, [...crowd, namesake])).not.toEqual({ best: crowd.length, score: expect.any(Number) });
  });

  test('finds a link within a second of processor time', () => {
    const start = process.cpuUsage();
    const found = match(pricing, [namesake, { ...pricing, path: 'header/div/nav/a[3]' }, ...crowd]);
    expect(process.cpuUsage(start).user / 1000).toBeLessThan(1000);
    expect(found).toEqual({ best: 1, score: expect.any(Number) });
  });
});

test('the order of the candidates changes neither the score nor what is applied', () => {
  const label = fc.constantFrom('Save', 'Save changes', 'Cancel', 'Cable 2 m', 'Cable 3 m', '×', '');
  const element = fc.record<Fingerprint>(
    {
      tag: fc.constantFrom('button', 'a', 'input', 'div'),
      text: label,
      near: label,
      id: fc.constantFrom('save', 'row-1'),
      path: fc.constantFrom('div', 'div/a', 'div/a/span', 'ul/li/a', 'ul/li[2]/a'),
      box: fc.tuple(fc.nat(500), fc.nat(500), fc.nat(50), fc.nat(50)),
    },
    { requiredKeys: [] },
  );
  const outcome = (before: Fingerprint, candidates: Fingerprint[]) => {
    const { best = -1, score, declined } = match(before, candidates);
    return { score, applied: declined ? undefined : candidates[best] };
  };
  fc.assert(
    fc.property(element, fc.array(element), (before, candidates) => {
      const forwards = outcome(before, candidates);
      expect(outcome(before, candidates.toReversed())).toEqual(forwards);
      expect(forwards.score >= 0 && forwards.score <= 1).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
