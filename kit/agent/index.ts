/* What the other parts use of the agent, which writes flows. */

export { type AgentOptions, author, DEFAULT_STEPS, fix } from './agent.ts';
export { concealer } from './browser/placeholders.ts';
export { RestrictedBrowser, type RestrictedBrowserOptions } from './browser/restricted-browser.ts';
export { whyRefused } from './drafts/allowed-steps.ts';
export { failureOf } from './drafts/draft.ts';
export type { NewFlowOptions } from './drafts/new-flow.ts';
export type { AgentObserver, AgentResult } from './loop/events.ts';
export { type Model, openModel } from './model/model.ts';
export { type ModelOptions, modelSettings, PROVIDERS } from './model/settings.ts';
export type { Usage } from './model/usage.ts';
export { needPeers } from './peers.ts';
export { describePlan } from './plan.ts';
export { fromDocument, fromPullRequest, LONGEST_TASK } from './sources/criteria.ts';
export { describeProject } from './sources/project.ts';
