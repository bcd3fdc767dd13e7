import { shortPath } from '../common/index.ts';
import { type Triage, triage } from '../triage/index.ts';
import { AppCrash } from './app/start-failure.ts';
import { DEFAULT_URL, refuseRemote, shown, urlFromEnvironment } from './app/url.ts';
import { withApp } from './app/with-app.ts';
import type { Outcome } from './frameworks/adapter.ts';
import { chooseSuite } from './frameworks/choose-suite.ts';
import { findFocused } from './frameworks/find-focused.ts';
import type { Session } from './session.ts';
import type { RunOptions } from './settings.ts';

export async function runSuite(root: string, args: string[], options: RunOptions, session: Session): Promise<Triage> {
  const { adapter, suite, others } = chooseSuite(root, options.framework, args);
  session.say(`Framework: ${adapter.title}${suite.config ? ` (${shortPath(suite.config)})` : ''}`);
  for (const { title, name } of others) session.note(`This project also has ${title} tests: --framework ${name}`);

  const guard = options.allowRemote ? () => {} : refuseRemote;
  const chosenUrl = urlFromEnvironment(process.env);
  // Before the config is evaluated, since that is code, and could make a request.
  if (chosenUrl) guard([chosenUrl]);
  const plan = await adapter.plan({ suite, args, chosenUrl, session });
  guard(plan.urls);

  const [url = DEFAULT_URL] = plan.urls;
  if (plan.onlyLists) session.note('The tests were only listed or checked, and none was carried out.');
  else session.say(plan.managedBy ? `App: started by ${plan.managedBy}` : `App: ${shown(url)} (from ${url.source})`);
  const folders = [...new Set([suite.dir, root])];
  const outcome = await (plan.managedBy || plan.onlyLists
    ? plan.run(url)
    : withApp({ url, root, folders }, session, plan.run)
  ).catch((error): Outcome => {
    if (error instanceof AppCrash) return { tests: [], errors: [{ message: error.message }] };
    throw error;
  });

  if (plan.whyEmpty && outcome.tests.length === 0 && outcome.process?.exitCode === 0 && !plan.onlyLists) {
    session.note(plan.whyEmpty);
  }
  return triage({
    ...outcome,
    framework: adapter.name,
    root,
    interrupted: outcome.interrupted || session.interruption.hasHappened,
    focused: outcome.focused ?? findFocused(outcome.tests.flatMap(({ place }) => place?.file ?? [])),
    forbidsFocus: session.settings.isCi,
  });
}
