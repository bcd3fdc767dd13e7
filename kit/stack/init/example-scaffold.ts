import { readFileSync } from 'node:fs';
import { packageFile } from '../../common/index.ts';
import type { Scaffold } from './templates.ts';

const FILES = ['compose.yml', 'soundstage-example/Dockerfile', 'soundstage-example/server.mjs', 'soundstage.config.ts'];

/** The package ships these files as they are. */
const read = (name: string): string => readFileSync(packageFile(`kit/stack/init/example/${name}`), 'utf8');

export function exampleScaffold(testDir: string): Scaffold {
  return {
    files: {
      ...Object.fromEntries(FILES.map((name) => [name, read(name)])),
      [`${testDir}/notes.spec.ts`]: read('notes.spec.ts'),
    },
    notes: ['There was no Compose file here, so this is a small example. It runs with Docker and without.'],
  };
}
