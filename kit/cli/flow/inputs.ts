import { readFileSync } from 'node:fs';
import { codeOf } from '../../common/index.ts';
import { FlowBrowser, findFlows, type LoadedFlow, loadFlow, partsOf, splitRequest, suggest } from '../../flow/index.ts';
import type { AppOptions } from './options.ts';

export interface Inputs {
  flows: LoadedFlow[];
  login?: LoadedFlow;
}

/** Reads every flow before anything starts, so that a mistake in the last one costs no time. */
export function readInputs(paths: string[], options: Pick<AppOptions, 'var' | 'login'>): Inputs {
  const variables = options.var;
  const flows = [...new Set(paths.flatMap(findFlows))].map((file) => loadFlow(file, { variables }));
  const login = options.login ? loadFlow(options.login, { variables, isPart: true }) : undefined;
  const known = [...flows, ...(login ? [login] : [])].flatMap((flow) => flow.variables);
  const unknown = Object.keys(variables ?? {}).find((name) => !known.includes(name));
  if (unknown) throw new Error(`No flow has the variable "${unknown}".${suggest(unknown, known)}`);
  return { flows, login };
}

export function flowBrowserFor({ login }: Inputs, { state, headed }: AppOptions): FlowBrowser {
  if (state) checkState(state);
  return new FlowBrowser({ login, state, headed });
}

/** Whether a step has a URL that is not whole. */
export function needsBaseUrl({ steps }: LoadedFlow): boolean {
  return steps.some((step) => {
    const url =
      step.verb === 'goTo' ? step.goTo : step.verb === 'checkpoint' && step.call && splitRequest(step.call).url;
    const [first] = url ? partsOf(url, step.scope) : [];
    return first !== undefined && (first.kind === 'url' || ('text' in first && !/^\w+:/.test(first.text)));
  });
}

export function checkState(path: string): void {
  try {
    JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    // The parser's own message would quote the cookies.
    const cause = codeOf(error) === 'ENOENT' ? 'it does not exist' : 'it is not JSON';
    throw new Error(`Cannot read the state ${path}: ${cause}. Save one with "npx playwright open --save-storage".`);
  }
}
