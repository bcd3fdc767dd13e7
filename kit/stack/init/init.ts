import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { shortPath } from '../../common/index.ts';
import { configIn } from '../config-file.ts';
import { exampleScaffold } from './example-scaffold.ts';
import { findComposeFiles } from './find-compose-files.ts';
import { playwrightConfig } from './templates.ts';

const BESIDE_PLAYWRIGHT = 'playwright.soundstage.config.ts';
const IGNORED = 'node_modules/\ntest-results/\nplaywright-report/\n';

export interface InitResult {
  /** The paths of the new files. */
  written: string[];
  notes: string[];
  /** The command to run next. */
  next: string;
}

/** Sets up a first workflow in the working folder, for these Compose files or the ones that it finds. */
export async function initProject(compose: string[] | undefined): Promise<InitResult> {
  const isBeside = existsSync(BESIDE_PLAYWRIGHT) || (configIn('.', 'playwright') && !configIn('.', 'soundstage'));
  const next = `npx soundstage run${isBeside ? ` -- --config ${BESIDE_PLAYWRIGHT}` : ''}`;
  const existing = configIn('.', 'soundstage');
  if (existing)
    return { written: [], notes: [`${shortPath(existing)} is there already, so nothing was written.`], next };

  // The new specs get a folder of their own, so that neither config runs the other's specs.
  const testDir = isBeside || existsSync('e2e') ? 'stack-tests' : 'e2e';
  const composeFiles = compose ?? findComposeFiles();
  // The Compose reader needs an ESM-only package, which a CommonJS spec that imports this part cannot load.
  const { projectScaffold } = await import('./project-scaffold.ts');
  const { files, notes } =
    composeFiles.length > 0 ? await projectScaffold(composeFiles, testDir) : exampleScaffold(testDir);
  files[isBeside ? BESIDE_PLAYWRIGHT : 'playwright.config.ts'] = playwrightConfig(testDir);
  if (isBeside)
    notes.push(`Your Playwright config stays as it is. If it has no testDir, add ${testDir} to its testIgnore.`);
  if (!existsSync('.gitignore')) files['.gitignore'] = IGNORED;

  const inTheWay = Object.keys(files).filter((path) => existsSync(path));
  if (inTheWay.length > 0)
    throw new Error(
      `Nothing was written, because init overwrites nothing. Move these away first: ${inTheWay.join(', ')}.`,
    );
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: 'wx' });
  }
  return { written: Object.keys(files), notes, next };
}
