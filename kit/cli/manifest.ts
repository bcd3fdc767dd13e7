import { readFileSync } from 'node:fs';

interface Manifest {
  version: string;
  description: string;
  engines: { node: string };
  peerDependencies: { '@playwright/test': string };
}

export const manifest: Manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
