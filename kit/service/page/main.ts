import { begin, get, POLL_MS, Refused, token } from './api.ts';
import { action, byId, showProblem } from './dom.ts';
import { refreshLists } from './lists.ts';
import { closeSession, openSession, refreshSession } from './session.ts';

let hadFailed = false;

function showSignedIn(isSignedIn: boolean): void {
  byId('app').hidden = !isSignedIn;
  byId('sign-out').hidden = !isSignedIn;
  byId('sign-in').hidden = isSignedIn;
  if (!isSignedIn) closeSession();
}

/** Without a model, the reason takes the place of the form that starts an agent. */
async function refreshModel(): Promise<void> {
  const why = (await get<{ why_no_model: string | null }>('/api/server')).why_no_model ?? '';
  // An unchanged text is not set again, since that would end a selection in it.
  if (byId('why-no-model').textContent !== why) byId('why-no-model').textContent = why;
  byId('no-model').hidden = !why;
  byId('start').hidden = Boolean(why);
}

async function refresh(): Promise<void> {
  try {
    if (token.get()) await Promise.all([refreshModel(), refreshLists(), refreshSession()]);
    if (hadFailed) showProblem();
    hadFailed = false;
    showSignedIn(Boolean(token.get()));
  } catch (error) {
    const isWrongToken = error instanceof Refused && error.status === 401;
    hadFailed = !isWrongToken;
    showProblem(isWrongToken ? new Error('The server does not know this token. Enter another.') : error);
    if (!isWrongToken) return;
    token.forget();
    showSignedIn(false);
  }
}

/** Shows the session that the URL's fragment names. A token in the fragment is stored, and removed from the URL. */
async function route(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [given, session] = [fragment.get('token'), fragment.get('session')];
  if (given) {
    token.set(given);
    history.replaceState(null, '', session ? `#session=${session}` : '/');
  }
  closeSession();
  await refresh();
  if (session && token.get()) void openSession(session).catch(showProblem);
}

async function poll(): Promise<void> {
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL_MS);
}

byId('sign-in').onsubmit = action(() => {
  const field = byId<HTMLInputElement>('token');
  token.set(field.value.trim());
  field.value = '';
  return route();
});

byId('sign-out').onclick = () => {
  token.forget();
  location.replace('/');
};

byId('start').onsubmit = action(async () => {
  const [prompt, limit] = [byId<HTMLTextAreaElement>('prompt'), byId<HTMLInputElement>('max-steps')];
  location.hash = `session=${await begin('/agent/start', { prompt: prompt.value, max_steps: limit.valueAsNumber })}`;
});

addEventListener('hashchange', route);
// A hidden tab closes its session's two streams, since a browser allows only six connections to a server.
document.addEventListener('visibilitychange', () => (document.hidden ? closeSession() : route()));
void route().then(() => setTimeout(poll, POLL_MS));
