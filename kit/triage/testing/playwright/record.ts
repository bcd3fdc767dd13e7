/* Breaks real runs and records them: npx tsx kit/triage/testing/playwright/record.ts [batch or breakage]... */

import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { breakAinventory } from './break-ainventory.ts';
import { breakShop } from './break-shop.ts';
import { BATCHES } from './breakages/index.ts';
import { saveRecording } from './recording.ts';

const wishes = process.argv.slice(2);

for (const [batch, breakages] of Object.entries(BATCHES)) {
  for (const [name, breakage] of Object.entries(breakages)) {
    if (wishes.length > 0 && !wishes.includes(batch) && !wishes.includes(name)) continue;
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
