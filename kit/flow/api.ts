/* This is the entry point `soundstage/flow`. */

export { type Flow, loadFlows, runFlow } from './in-test.ts';
export type { FlowFixtures } from './run/executor.ts';
