/* What the commands do, on a shared browser. */

import { contextOptionsOf } from '../flow-browser.ts';
import { saveFiles } from '../format/save.ts';
import { crawl } from '../map/crawl.ts';
import { MappingDraft } from '../map/mapping-draft.ts';
import { verify } from '../verify/verify.ts';

export async function mapOn(flowBrowser, app, path, options = {}) {
  const draft = new MappingDraft(path);
  const report = await flowBrowser.withExecutor(
    app,
    { title: 'map', secrets: [], viewport: draft.viewport },
    ({ page }) => crawl(page, draft, { baseUrl: app.baseUrl, maxPages: 50, redact: String, onPage() {}, ...options }),
  );
  saveFiles([draft.change]);
  return report;
}

export async function verifyOn(flowBrowser, app, path, options = {}) {
  let rounds = 0;
  const run = (flow, wrapperFor) => {
    rounds++;
    return flowBrowser.withExecutor(app, contextOptionsOf(flow), (executor) => {
      const { perform } = executor;
      executor.perform = (step) => {
        options.onStep?.(step);
        return perform(step);
      };
      return executor.run(flow, wrapperFor?.(executor));
    });
  };
  const result = await verify(path, run, options);
  const failed = result.steps.find(({ status }) => status === 'failed');
  const made = result.corrections.filter(({ isApplied }) => isApplied).map(({ summary }) => summary);
  return { ...result, rounds, made, failedAt: failed?.step.title };
}
