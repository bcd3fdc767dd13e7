import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compileSpec } from '../../dist/flow/compile/spec/spec.js';
import { findFlows } from '../../dist/flow/format/find-flows.js';
import { type LoadedFlow, usesStack } from '../../dist/flow/format/flow.js';
import { loadFlow } from '../../dist/flow/format/load-flow.js';
import { urlVariable } from '../../dist/flow/steps/environment.js';
import { loadSoundstageConfig, pickWorkflow } from '../../dist/stack/config-file.js';
import { withStack } from '../../dist/stack/life-cycle/with-stack.js';
import { root } from '../setup/shell.mjs';
import { BarePlaywright, type Timing } from './bare-playwright.ts';

// The kit is imported as built, since its supervisor is a program of its own.

export interface Compiled {
  flow: LoadedFlow;
  /** The folder of the specs, and this flow's file in it. */
  dir: string;
  spec: string;
  /** Runs a spec of the folder, from the seed. */
  run(spec: string): Promise<Timing>;
}

/** Compiles each of aInventory's flows, and hands it to `use` while its workflow's stack is up. */
export async function eachCompiled(use: (compiled: Compiled) => Promise<void>): Promise<void> {
  const { config, file } = await loadSoundstageConfig(join(root, 'soundstage.config.ts'));
  const all = findFlows(join(root, 'e2e/flows')).map((file) => loadFlow(file));
  // The spec of a flow that uses a mock needs the kit.
  const flows = all.filter(({ steps }) => !steps.some(usesStack));
  const bare = new BarePlaywright();
  try {
    for (const workflow of new Set(flows.map((flow) => flow.workflow))) {
      const selected = pickWorkflow(config, workflow);
      await withStack(
        selected,
        { root, configFile: file, logFolder: 'flow-logs', onProgress: console.error },
        async ({ stack, runClean }) => {
          const urls = { [urlVariable('frontend')]: stack.url('frontend') };
          const run = (spec: string): Promise<Timing> => runClean(spec, () => bare.run(spec, stack, urls));
          for (const flow of flows.filter((one) => one.workflow === workflow)) {
            const spec = basename(flow.file).replace('.flow.yml', '.spec.ts');
            writeFileSync(join(bare.dir, spec), compileSpec(flow, bare.dir));
            await use({ flow, dir: bare.dir, spec, run });
          }
        },
      );
    }
  } finally {
    bare.remove();
  }
}
