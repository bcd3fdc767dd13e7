import { publish, type Verified, verify as verifyFlow } from '../../flow/index.ts';
import { findConfig, rootOf, scratchFolder } from '../../stack/index.ts';
import { say } from '../output.ts';
import { conclude, eachFlow, type FlowOptions } from './each-flow.ts';

export interface VerifyOptions extends FlowOptions {
  write?: boolean;
  enrich?: boolean;
  reject?: string[];
  pr?: boolean;
}

export async function verify(paths: string[], options: VerifyOptions): Promise<number> {
  const out = options.out ?? scratchFolder(rootOf(findConfig(options)), 'flows');
  const settings = { ...options, variables: options.var, write: options.write || options.pr };
  const verified: Verified[] = [];
  const finished = await eachFlow(paths, { ...options, out }, async (flow, run) => {
    // By its path, since the flow before it may have changed the mapping.
    const whole = await verifyFlow(flow.file, run, settings);
    verified.push(whole);
    const { rejected: _, files: __, ...result } = whole;
    return result;
  });

  for (const id of options.reject ?? []) {
    if (!verified.some(({ rejected }) => rejected.includes(id)))
      say(`No correction ${id} came up, so it is not remembered.`);
  }
  if (options.pr) {
    const reports = finished.flatMap(({ result, evidence }) => (evidence ? { result, evidence } : []));
    for (const line of await publish(reports, [...new Set(verified.flatMap(({ files }) => files))], process.cwd()))
      say(line);
  }
  return conclude(finished, options);
}
