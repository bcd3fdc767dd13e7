import { readdirSync } from 'node:fs';
import { afterAll } from 'vitest';
import { launchBrowser } from '../../flow/flow-browser.ts';
import { folder } from '../../flow/testing/site.ts';
import { author } from '../agent.ts';
import { RestrictedBrowser } from '../browser/restricted-browser.ts';
import { scriptedModel } from './scripted-model.ts';

let browser: ReturnType<typeof launchBrowser> | undefined;
afterAll(async () => (await browser)?.close());

/** On the one browser of a test file. */
export function restrictedBrowserOn(app, options = {}) {
  browser ??= launchBrowser({});
  const launch = async () => ({
    newContext: async (settings) => (await browser).newContext(settings),
    async close() {},
  });
  return new RestrictedBrowser(app, { launch, ...options });
}

/** Lets a scripted model write a flow, and returns all that came of it. */
export async function authored(app, turns, { task = 'Test it.', model: flags, flow, files, origins, ...options } = {}) {
  const [home, model, restricted, reports] = [
    folder(files),
    await scriptedModel(turns, flags),
    restrictedBrowserOn(app, { origins }),
    [],
  ];
  try {
    const result = await author(
      task,
      { folder: home.dir, ...(typeof flow === 'function' ? flow(home) : flow) },
      {
        browser: restricted,
        model: await model.open(),
        onStepComplete: (report) => void reports.push(report),
        ...options,
      },
    );
    const outputs = reports.flatMap(({ calls }) => calls.map(({ output }) => output));
    return {
      ...result,
      home,
      files: readdirSync(home.dir),
      asked: model.asked,
      reports,
      outputs,
      refused: result.refusedHosts,
    };
  } finally {
    await restricted.close();
  }
}
