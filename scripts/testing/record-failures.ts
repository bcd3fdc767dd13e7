/* Breaks real runs and records them: npx tsx scripts/testing/record-failures.ts [batch or breakage]... */

import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { breakShop } from '../../kit/triage/testing/playwright/break-shop.ts';
import { BATCHES } from '../../kit/triage/testing/playwright/breakages/index.ts';
import { saveRecording } from '../../kit/triage/testing/playwright/recording.ts';
import { breakAinventory } from './break-ainventory.ts';

const chosen = process.argv.slice(2);

for (const [batch, breakages] of Object.entries(BATCHES)) {
  for (const [name, breakage] of Object.entries(breakages)) {
    if (chosen.length > 0 && !chosen.includes(batch) && !chosen.includes(name)) continue;
    const dir = realpathSync(mkdtempSync(join(tmpdir(), 'breakage-')));
    try {
      const run = await (breakage.mutant ? breakAinventory : breakShop)(dir, breakage);
      saveRecording(batch, name, dir, run);
      console.log(`${name}: exit code ${run.exitCode ?? run.signal}`);
    } finally {
      rmSync(dir, { recursive: true, force: true });
    }
  }
}
