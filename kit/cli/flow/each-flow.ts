import { shortPath } from '../../common/index.ts';
import type { FlowResult, FlowRunner, LoadedFlow, Verification } from '../../flow/index.ts';
import { contextOptionsOf, Evidence } from '../../flow/index.ts';
import { ServiceCrashError } from '../../stack/index.ts';
import { print, printJson, say } from '../output.ts';
import { withAppUnderTest } from './app.ts';
import { evidenceFolders } from './evidence-folders.ts';
import { flowBrowserFor, needsBaseUrl, readInputs } from './inputs.ts';
import type { AppOptions } from './options.ts';
import { describeResult, exitCodeOf, resultAsJson, withProgress, worstOf } from './show.ts';

const NOT_RESET = 'The app was not reset, so the second round saw what the first left. --reset COMMAND resets it.';

export interface FlowOptions extends AppOptions {
  json?: boolean;
  strict?: boolean;
  /** The folder for evidence. Without one, none is kept. */
  out?: string;
  video?: boolean;
}

export interface Finished {
  result: Verification;
  evidence?: Evidence;
}

/** Hands each flow to `work`, on its app, and prints what came of it. */
export async function eachFlow(
  paths: string[],
  options: FlowOptions,
  work: (flow: LoadedFlow, run: FlowRunner) => Promise<Verification>,
): Promise<Finished[]> {
  const inputs = readInputs(paths, options);
  const folders = options.out === undefined ? undefined : evidenceFolders(options.out, inputs.flows);
  const finished: Finished[] = [];
  const workflowOf = (flow: LoadedFlow): string | undefined =>
    options.url ? undefined : (options.workflow ?? flow.workflow);
  for (const workflow of new Set(inputs.flows.map(workflowOf))) {
    // A browser learns at its launch which addresses lead to the stack, so each stack has its own.
    const flowBrowser = flowBrowserFor(inputs, options);
    try {
      const flows = inputs.flows.filter((flow) => workflowOf(flow) === workflow);
      const needsUrl = [...flows, ...(inputs.login ? [inputs.login] : [])].some(needsBaseUrl);
      await withAppUnderTest(options, { workflow, needsUrl }, async (app) => {
        for (const flow of flows) {
          const folder = folders?.get(flow);
          const evidence = folder === undefined ? undefined : new Evidence(folder, { video: options.video !== false });
          const crashes: string[] = [];
          let rounds = 0;
          const result = await work(flow, async (version, wrapperFor) => {
            say(`${version.name} (${shortPath(version.file)})${++rounds > 1 ? ', as corrected' : ''}`);
            let lastResult: FlowResult | undefined;
            try {
              return await flowBrowser.withExecutor(app, contextOptionsOf(version), async (executor) => {
                const wrap = withProgress(wrapperFor?.(executor));
                lastResult = await (evidence ? evidence.record(executor, version, wrap) : executor.run(version, wrap));
                return lastResult;
              });
            } catch (error) {
              if (!(error instanceof ServiceCrashError) || !lastResult) throw error;
              crashes.push(error.message);
              return { ...lastResult, verdict: 'FAIL' };
            }
          });
          result.notes.unshift(...crashes);
          if (rounds > 1 && !app.stack && !options.reset) result.notes.push(NOT_RESET);
          if (evidence) result.notes.push(...(await evidence.write(result)));
          if (!options.json) print(`\n${describeResult(result)}\n`);
          finished.push({ result, evidence });
        }
      });
    } finally {
      await flowBrowser.close();
    }
  }
  return finished;
}

/** Prints the end of the answer, and returns the exit code. */
export function conclude(finished: Finished[], options: FlowOptions): number {
  const results = finished.map(({ result }) => result);
  const verdict = worstOf(results);
  const passed = results.filter((result) => result.verdict === 'PASS').length;
  if (options.json) printJson({ verdict, flows: results.map(resultAsJson) });
  else if (results.length > 1) print(`${verdict}: ${passed} of ${results.length} flows passed`);
  return exitCodeOf(results, options.strict);
}
