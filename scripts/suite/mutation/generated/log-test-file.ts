/* Vitest gives each test file a process of its own, so the id of that process stands for the file in log-reached.ts. */

import { appendFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect } from 'vitest';

appendFileSync('test-files.txt', `${relative('.', expect.getState().testPath ?? '')} ${process.pid}\n`);
