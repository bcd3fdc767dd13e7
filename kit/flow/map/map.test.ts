import { expect, test } from 'vitest';
import { elementsOf, parseMapping } from '../format/mapping.ts';
import { mapOn } from '../testing/commands.ts';
import { folder, sharedFlowBrowser, site } from '../testing/site.ts';
import { writeSmokeFlow } from './smoke.ts';

const flowBrowser = sharedFlowBrowser();

const NAV = '<nav><a href="/">Home</a> <a href="/orders">Orders</a> <a href="/logout">Leave</a></nav>';
const HOME = `${NAV}<h1>Shop</h1>
<form method="post" aria-label="Search"><label>Words <input name="q" value="typed"></label><button>Go</button></form>
<form method="post" aria-label="News"><input placeholder="Email"><button>Go</button></form>
<b data-testid="cart-total">0</b><button>Costs \${x}</button><button></button><button></button>
<div><template shadowrootmode="open"><button>Inside</button></template></div>
<iframe title="Card" srcdoc="<button>Pay</button>"></iframe>`;

const read = (files) => parseMapping(files.path('mapping.yml'), files.read('mapping.yml'));
const locators = (files) =>
  Object.fromEntries([...elementsOf(read(files))].map(([name, { locator }]) => [name, locator]));

test('it names what it finds by semantic locators, and submits nothing', async () => {
  const elsewhere = await site({});
  const rows = ['1001', 'a-b'].map((id) => `<li><a href="/orders/${id}">Order ${id}</a><button>Open</button>`);
  const app = await site({
    '/': HOME,
    '/orders': `${NAV}<h1>Orders</h1><ul>${rows.join('')}</ul><a href="/gone">Old</a><a href="/list.csv">List</a>
      <a href="${elsewhere.baseUrl}">Partner</a><a href="/moved">Moved</a><script>fetch('/seen', { method: 'POST' })</script>`,
    '/orders/1001': '<h1>An order</h1><a href="/orders/1001/cancel?do=delete">Stop</a>',
    '/moved': (_, response) => response.writeHead(302, { location: '/' }).end(),
  });
  const files = folder();
  const { skipped, blocked, pages } = await mapOn(flowBrowser, app, files.path('mapping.yml'));

  expect(locators(files)).toMatchObject({
    'shared.orders-link': { role: 'link', name: 'Orders' },
    'home.shop-heading': { role: 'heading', name: 'Shop' },
    'home.words-field': { role: 'textbox', name: 'Words' },
    'home.search-go-button': { role: 'button', name: 'Go', within: { role: 'form', name: 'Search' } },
    'home.news-go-button': { role: 'button', name: 'Go', within: { role: 'form', name: 'News' } },
    'home.email-field': { placeholder: 'Email' },
    'home.cart-total': { testId: 'cart-total' },
    'home.costs-x-button': { role: 'button', name: 'Costs $${x}' },
    'home.inside-button': { role: 'button', name: 'Inside' },
    'home.pay-button': { role: 'button', name: 'Pay', within: { frame: 'Card' } },
  });
  expect(Object.keys(locators(files)).filter((name) => /^orders\..*(order-|open|home)/.test(name))).toEqual([]);
  expect(files.read('mapping.yml')).not.toContain('typed');
  expect(pages.map(({ name, path, nameless }) => [name, path, nameless])).toEqual([
    ['home', '/', 0],
    ['orders', '/orders', 0],
    ['orders-detail', '/orders/:id', 0],
  ]);
  expect(skipped).toEqual([
    '/logout: it may be a file, or change something',
    '/list.csv: it may be a file, or change something',
    '/orders/:id/cancel: it may be a file, or change something',
    '/gone: it answered 404',
    '/moved: it leads to /',
  ]);
  expect(blocked).toEqual(['POST /seen']);
  expect(app.requests.filter(({ method, url }) => method !== 'GET' || /logout|cancel/.test(url))).toEqual([]);
  expect(elsewhere.requests).toEqual([]);

  writeSmokeFlow({ mapping: files.path('mapping.yml'), exclude: ['home'] });
  expect(files.read('smoke.flow.yml')).toContain(`steps:
  - goTo: orders
  - expectResponse: GET /orders
    status: 200
  - expectVisible: orders.orders-heading
  - expectUrl: orders
`);
});

test('it leaves out data, and keeps the controls and frames that have no name', async () => {
  const app = await site({
    '/': `<h1>Commit 9f86d08</h1><a href="#a">3b1c9e4f</a> <a href="#b">2 days ago</a> <a href="#c">Files</a>
      <p><button>Copy 9f86d081884c</button></p><button>7</button>
      <div><span>Inbox</span><button></button></div><div><span>Sent</span><button></button></div>
      <table><tr><th>Name<td><input><tr><th>Town<td><input></table>
      <ul><li>Ada <b>Lovelace</b><input type="checkbox"><li>Bob <b>Kahn</b><input type="checkbox"></ul>
      <iframe srcdoc="<button>Pay</button>"></iframe>`,
  });
  const files = folder();
  await mapOn(flowBrowser, app, files.path('mapping.yml'));

  expect(locators(files)).toMatchObject({
    'home.files-link': { role: 'link', name: 'Files' },
    'home.7-button': { role: 'button', name: '7' },
    'home.inbox-button': { role: 'button', near: 'Inbox' },
    'home.town-field': { role: 'textbox', after: 'Town' },
    'home.pay-button': { role: 'button', name: 'Pay', within: { frame: true } },
  });
  expect(JSON.stringify(locators(files))).not.toMatch(/9f86|3b1c|ago|checkbox/);

  const again = await mapOn(flowBrowser, app, files.path('mapping.yml'));
  expect(again.pages).toMatchObject([{ added: [], notFound: [] }]);
});

test('renewing a page keeps what people edited, and visits no other', async () => {
  const app = await site({
    '/': '<button>One</button><button>Two</button><button>Three</button><a href="/b">B</a>',
    '/b': '<h1>B</h1>',
  });
  const files = folder();
  await mapOn(flowBrowser, app, files.path('mapping.yml'));
  const edited = files
    .read('mapping.yml')
    .replace('  home:', '  start:')
    .replace('one-button:', '# Mine.\n      first:')
    .replace('{ role: button, name: One }', '{ text: One } # Also mine.')
    .replace(
      /two-button:\n.*\n.*/,
      '404:\n        locator: { text: Three }\n      later: { locator: { text: Later } }',
    );
  files.write('mapping.yml', edited);
  app.pages['/'] = `<button>New</button>${app.pages['/']}`;
  app.requests.length = 0;

  const { pages } = await mapOn(flowBrowser, app, files.path('mapping.yml'), { only: 'start' });

  expect(pages).toMatchObject([{ added: ['start.new-button'], notFound: ['start.later'] }]);
  expect(files.read('mapping.yml')).toContain('# Mine.\n      first:\n        locator: { text: One } # Also mine.');
  expect(read(files).pages.start.elements.first.fingerprint.path).toBe('button[2]');
  expect(read(files).pages.start.elements[404].fingerprint.text).toBe('Three');
  expect(read(files).pages.b.elements).toHaveProperty('b-heading');
  expect(app.requests.map(({ url }) => url)).not.toContain('/b');
  await expect(mapOn(flowBrowser, app, files.path('mapping.yml'), { only: 'stat' })).rejects.toThrow(
    'Did you mean "start"?',
  );
});
