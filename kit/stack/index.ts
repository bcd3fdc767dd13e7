/* What the other parts use of stacks. Users import `kit/index.ts`. */

export { describeUrls, urlsOf } from './addresses.ts';
export { findBrowser } from './browser.ts';
export {
  type ConfigOptions,
  findConfig,
  gitIgnoredFolder,
  loadSoundstageConfig,
  pickWorkflow,
  rootOf,
} from './config-file.ts';
export { checkSetUp } from './doctor/doctor.ts';
export type { Finding } from './doctor/finding.ts';
export type * from './evidence/evidence.ts';
export type * from './evidence/page-content.ts';
export { initProject } from './init/lazy-init.ts';
export { ServiceCrashError } from './life-cycle/run-on-clean-stack.ts';
export { withStack } from './life-cycle/with-stack.ts';
export { attach, hasFailed } from './playwright/evidence.ts';
export { withFoundBrowser } from './playwright/launch-options.ts';
export { type LogOptions, readLogs } from './runs/read-logs.ts';
export { removeKeptStacks } from './runs/remove-kept-stacks.ts';
export { startKeptStack } from './runs/start-kept-stack.ts';
export { execInKeptStack, resetKeptStack } from './runs/use-kept-stack.ts';
export { refreshDurations } from './scheduling/refresh-durations.ts';
export type { Stack } from './stack.ts';
export { hideInLogs } from './stack-client.ts';
export type * from './state/changes.ts';
