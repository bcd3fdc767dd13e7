/* What the other parts use of flows. Users import `api.ts`. */

export { isCompiled } from './compile/origin.ts';
export { compileScript, isCommand } from './compile/shell/script.ts';
export { compileSpec } from './compile/spec/spec.ts';
export { settle } from './elements/scan.ts';
export { Evidence } from './evidence/evidence.ts';
export { screenshot } from './evidence/screenshot.ts';
export {
  type AppUnderTest,
  type ContextOptions,
  contextOptionsOf,
  DEFAULT_VIEWPORT,
  FlowBrowser,
  type FlowBrowserOptions,
  launchBrowser,
} from './flow-browser.ts';
export { findFlows } from './format/find-flows.ts';
export { chainOf, isAction, isCheck, type LoadedFlow, navigates, needsBrowser, type Step } from './format/flow.ts';
export { flowFile } from './format/flow-schema.ts';
export { loadFlow } from './format/load-flow.ts';
export { elementsOf, MAPPING_NAME, type Mapping, readMapping } from './format/mapping.ts';
export { splitRequest, textPattern, urlPattern } from './format/patterns.ts';
export { parseStep, resolveStep } from './format/read-step.ts';
export { saveFiles } from './format/save.ts';
export { FORMAT_VERSION, UNVERIFIED } from './format/shapes.ts';
export { suggest } from './format/suggest.ts';
export { mapTexts, type Part, partsOf, type Scope } from './format/template.ts';
export { STYLE, writtenPath } from './format/write-yaml.ts';
export { describePlace, readYaml, YamlFile } from './format/yaml-file.ts';
export { type CrawlReport, crawl } from './map/crawl.ts';
export { MappingDraft, type PageReport } from './map/mapping-draft.ts';
export { SMOKE_HEAD, smokeFlow } from './map/smoke.ts';
export { publish } from './pull-request/publish.ts';
export { ghJson } from './pull-request/pull-request.ts';
export { Executor, type FlowRunner, type StepWrapper } from './run/executor.ts';
export { type FlowResult, hasCheckedNothing, type Outcome, type StepResult } from './run/result.ts';
export { MissingVariable, Values } from './run/values.ts';
export type { Verification } from './verify/correction.ts';
export { changesOf, diffOf } from './verify/diff.ts';
export { applyEdits, type Edit } from './verify/edits.ts';
export { FlowMemory } from './verify/memory.ts';
export { isNegative, wordsIn } from './verify/subjects.ts';
export { type Verified, verify } from './verify/verify.ts';
