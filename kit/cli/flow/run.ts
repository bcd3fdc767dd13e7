import { conclude, eachFlow, type FlowOptions } from './each-flow.ts';

export async function run(paths: string[], options: FlowOptions): Promise<number> {
  const finished = await eachFlow(paths, options, async (flow, run) => ({
    ...(await run(flow)),
    corrections: [],
    diff: '',
    notes: [],
  }));
  return conclude(finished, options);
}
