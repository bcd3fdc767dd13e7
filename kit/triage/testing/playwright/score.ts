import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { triage } from '../../triage.ts';
import { BATCHES } from './breakages/index.ts';
import { here, readRecordings, replay } from './recording.ts';

/** The triage of every recorded run, beside its label. It is right if verdict, kinds and categories all agree. */
export function score() {
  return Object.entries(BATCHES).flatMap(([batch, breakages]) =>
    [...readRecordings(batch)].map(([name, line]) => {
      const root = mkdtempSync(join(tmpdir(), 'replay-'));
      try {
        cpSync(join(here, 'shop/tests'), join(root, 'tests'), { recursive: true });
        const found = triage(replay(line, root));
        const said = {
          verdict: found.verdict,
          environment: [...new Set(found.environment.map(({ kind }) => kind))].sort(),
          categories: [...new Set(found.groups.map(({ category }) => category))].sort(),
        };
        const { label } = breakages[name];
        const isRight = isDeepStrictEqual(said, { ...label, categories: label.categories.toSorted() });
        return { batch, name, label, said, isRight, found };
      } finally {
        rmSync(root, { recursive: true, force: true });
      }
    }),
  );
}
