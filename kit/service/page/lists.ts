import type { RunProgress, SessionRecord, TestCaseRecord } from '../records.ts';
import { begin, get, post } from './api.ts';
import { action, badge, byId, element } from './dom.ts';

const PAGE = 10;

/** Returns the function that brings a list up to date. An unchanged row stays, and with it the focus. */
function list<Row>(id: string, path: string, rowOf: (row: Row) => HTMLElement): () => Promise<void> {
  const [parent, more] = [byId(id), byId(`more-${id}`)];
  let pages = 1;
  let drawn = new Map<string, HTMLElement>();

  async function refresh(): Promise<void> {
    const rows: Row[] = [];
    let next: string | null = '';
    for (let page = 0; page < pages && next !== null; page++) {
      const answer: Record<string, unknown> = await get(`${path}limit=${PAGE}${next && `&cursor=${next}`}`);
      rows.push(...(answer[id.replace('-', '_')] as Row[]));
      next = answer.next as string | null;
    }
    const before = drawn;
    drawn = new Map(rows.map((row) => [JSON.stringify(row), before.get(JSON.stringify(row)) ?? rowOf(row)]));
    for (const [key, item] of before) if (!drawn.has(key)) item.remove();
    for (const [index, item] of [...drawn.values()].entries())
      if (parent.children[index] !== item) parent.insertBefore(item, parent.children[index] ?? null);
    more.hidden = next === null;
  }

  more.onclick = action(() => {
    pages++;
    return refresh();
  });
  return refresh;
}

const when = (time: string): HTMLElement =>
  element('p', { className: 'quiet' }, new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }));

const linkTo = (session: string | null, text: string): HTMLElement =>
  element('a', session ? { href: `#session=${session}` } : {}, text);

function testCaseRow({ tenant_id, test_case_id, name, flow }: TestCaseRecord): HTMLElement {
  const onclick = action(async () => {
    location.hash = `session=${await begin(`/agent/replay/${tenant_id}/${test_case_id}`)}`;
  });
  const replay = flow && element('button', { onclick, ariaLabel: `Replay ${name}` }, 'Replay');
  const text =
    flow && element('details', {}, element('summary', { className: 'quiet' }, 'Flow'), element('pre', {}, flow));
  return element('li', {}, element('div', { className: 'row' }, element('p', {}, name), replay), text);
}

function runRow({ name, status, created_at, test_cases }: RunProgress): HTMLElement {
  const cases = test_cases.map(({ session_id, name, status, steps_done, steps_total }) => {
    const progress =
      steps_total !== null && element('span', { className: 'quiet' }, `${steps_done} of ${steps_total} steps`);
    return element('li', { className: 'row' }, linkTo(session_id, name), progress, badge(status));
  });
  const head = element('div', { className: 'row' }, element('h3', {}, name), badge(status));
  return element('li', {}, head, when(created_at), element('ul', {}, ...cases));
}

function sessionRow({ session_id, name, prompt, status, created_at }: SessionRecord): HTMLElement {
  const link = linkTo(session_id, prompt?.replace(/^(.{100}).+/su, '$1…') ?? `Replay: ${name}`);
  return element('li', {}, element('div', { className: 'row' }, link, badge(status)), when(created_at));
}

const lists = [
  list('test-cases', '/api/test-cases?', testCaseRow),
  list('runs', '/api/runs?', runRow),
  list('sessions', '/agent/sessions?status=all&', sessionRow),
];

export const refreshLists = (): Promise<unknown> => Promise.all(lists.map((refresh) => refresh()));

byId('run-all').onclick = action(async () => {
  const { run_id } = await post<RunProgress>('/api/runs');
  await post('/api/runs/execute', { run_id, parallel: true });
  await refreshLists();
});
