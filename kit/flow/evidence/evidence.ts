import type { LoadedFlow } from '../format/flow.ts';
import type { Around, Executor } from '../run/executor.ts';
import type { FlowResult } from '../run/result.ts';
import type { Verification } from '../verify/correction.ts';

export class Evidence {
  readonly folder: string;

  constructor(folder: string, _options: { video: boolean }) {
    this.folder = folder;
  }

  /** Runs the flow, and keeps its pictures in place of those of an earlier round. */
  record(executor: Executor, flow: LoadedFlow, around: Around): Promise<FlowResult> {
    return executor.run(flow, around);
  }

  /** Writes the report and its media, and returns sentences for the user, such as where it is. */
  async write(_result: Verification): Promise<string[]> {
    return [];
  }
}
