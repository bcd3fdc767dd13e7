import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadProject, pickWorkflow } from '../../dist/cli/project.js';
import { withStack } from '../../dist/cli/with-stack.js';
import { compileSpec } from '../../dist/flow/compile/spec/spec.js';
import { findFlows } from '../../dist/flow/format/find-flows.js';
import type { LoadedFlow } from '../../dist/flow/format/flow.js';
import { loadFlow } from '../../dist/flow/format/load-flow.js';
import { urlVariable } from '../../dist/flow/run/values.js';
import { reset } from '../../dist/stack/hooks.js';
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
  const project = await loadProject(join(root, 'soundstage.config.ts'));
  const flows = findFlows(join(root, 'e2e/flows')).map((file) => loadFlow(file));
  const bare = new BarePlaywright();
  try {
    for (const workflow of new Set(flows.map((flow) => flow.workflow))) {
      const binding = pickWorkflow(project, workflow);
      await withStack(binding, root, 'flow-logs', async (stack) => {
        const services = stack.services.filter((name) => name === 'frontend' || name === 'model-mock');
        const urls = Object.fromEntries(services.map((name) => [urlVariable(name), stack.url(name)]));
        const run = (spec: string): Promise<Timing> => reset(stack, binding).then(() => bare.run(spec, stack, urls));
        for (const flow of flows.filter((one) => one.workflow === workflow)) {
          const spec = basename(flow.file).replace('.flow.yml', '.spec.ts');
          writeFileSync(join(bare.dir, spec), compileSpec(flow, bare.dir));
          await use({ flow, dir: bare.dir, spec, run });
        }
      });
    }
  } finally {
    bare.remove();
  }
}
