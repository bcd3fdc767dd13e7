import type { ProjectFlowRecord, RunProgress, SessionRecord, TestCaseWithResult } from '../records.ts';
import { begin, get, post } from './api.ts';
import { action, badge, byId, element } from './dom.ts';

const PAGE = 10;

/** Returns the function that brings a list up to date. An unchanged row stays, and with it the focus. */
function list<Row>(id: string, path: string, rowOf: (row: Row) => HTMLElement): () => Promise<void> {
  const [parent, more] = [byId(id), document.getElementById(`more-${id}`)];
  let pages = 1;
  let drawn = new Map<string, HTMLElement>();

  async function refresh(): Promise<void> {
    const rows: Row[] = [];
    let next: string | null = '';
    for (let page = 0; page < pages && next !== null; page++) {
      const answer: Record<string, unknown> = await get(`${path}limit=${PAGE}${next && `&cursor=${next}`}`);
      rows.push(...(answer[id.replace('-', '_')] as Row[]));
      next = (answer.next as string | undefined) ?? null;
    }
    const before = drawn;
    drawn = new Map(rows.map((row) => [JSON.stringify(row), before.get(JSON.stringify(row)) ?? rowOf(row)]));
    for (const [key, item] of before) if (!drawn.has(key)) item.remove();
    for (const [index, item] of [...drawn.values()].entries())
      if (parent.children[index] !== item) parent.insertBefore(item, parent.children[index] ?? null);
    if (more) more.hidden = next === null;
  }

  more?.addEventListener(
    'click',
    action(() => {
      pages++;
      return refresh();
    }),
  );
  return refresh;
}

const timeOf = (time: string): string => new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

const when = (time: string): HTMLElement => element('p', { className: 'quiet' }, timeOf(time));

const linkTo = (session: string | null, text: string, className = ''): HTMLElement =>
  element('a', session ? { href: `#session=${session}`, className } : {}, text);

/** Shows a flow's name, its last result, and the button that replays it if it can be replayed. */
function flowHead(flow: TestCaseWithResult | ProjectFlowRecord, canReplay: boolean): HTMLElement {
  const { tenant_id, test_case_id, name, last_result: last } = flow;
  const onclick = action(async () => {
    location.hash = `session=${await begin(`/agent/replay/${tenant_id}/${test_case_id}`)}`;
  });
  const replay = canReplay && element('button', { onclick, ariaLabel: `Replay ${name}` }, 'Replay');
  const result = last
    ? element('p', {}, badge(last.status), ' ', linkTo(last.session_id, timeOf(last.created_at), 'quiet'))
    : canReplay && element('p', { className: 'quiet' }, 'Not run yet');
  return element(
    'div',
    { className: 'row' },
    element('div', { className: 'fills' }, element('p', {}, name), result),
    replay,
  );
}

function testCaseRow(testCase: TestCaseWithResult): HTMLElement {
  const { flow } = testCase;
  const text =
    flow && element('details', {}, element('summary', { className: 'quiet' }, 'Flow'), element('pre', {}, flow));
  return element('li', {}, flowHead(testCase, flow !== null), text);
}

function projectFlowRow(flow: ProjectFlowRecord): HTMLElement {
  const problem = flow.problem && element('p', { className: 'problem' }, flow.problem);
  return element('li', {}, flowHead(flow, !problem), element('p', { className: 'quiet' }, flow.file), problem);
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
  list('flows', '/api/flows?', projectFlowRow),
  list('test-cases', '/api/test-cases?', testCaseRow),
  list('runs', '/api/runs?', runRow),
  list('sessions', '/agent/sessions?status=all&', sessionRow),
];

export const refreshLists = (): Promise<unknown> => Promise.all(lists.map((refresh) => refresh()));

async function run(content: { name?: string; test_case_ids?: string[] }): Promise<void> {
  const { run_id } = await post<RunProgress>('/api/runs', content);
  await post('/api/runs/execute', { run_id, parallel: true });
  await refreshLists();
}

byId('run-all').onclick = action(() => run({}));

byId('run-flows').onclick = action(async () => {
  const { flows } = await get<{ flows: ProjectFlowRecord[] }>('/api/flows');
  const test_case_ids = flows.flatMap(({ test_case_id, problem }) => (problem ? [] : test_case_id));
  if (test_case_ids.length === 0) throw new Error('The project has no flow that this server can replay.');
  await run({ name: `${test_case_ids.length} of ${flows.length} project flows`, test_case_ids });
});
