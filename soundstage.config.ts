import type { Seed } from '@ainventory/backend/seed';
import { defineConfig, type Workflow } from 'soundstage';
import { databaseEvidence, profilesOf, resetStack, seedStack } from './e2e/fixtures/hooks.ts';
import { seeds, users } from './e2e/fixtures/test-data.ts';
import { imageTag } from './scripts/setup/images.mjs';

// Worked out once by the runner. Its workers inherit it.
process.env.E2E_IMAGE_TAG ??= imageTag();

function workflow(name: string, seed: Seed): Workflow {
  return {
    name,
    envFile: `envs/.env.e2e.workflow-${Number.parseInt(name, 10)}`,
    profiles: profilesOf,
    seed: (stack) => seedStack(stack, seed),
    reset: resetStack,
    evidence: databaseEvidence,
  };
}

export default defineConfig({
  composeFile: 'docker-compose.e2e.yml',
  baseUrlService: 'frontend',
  failOnLoggedErrors: true,
  relayImage: `ainventory-e2e-frontend:${process.env.E2E_IMAGE_TAG}`,
  coverage: {
    include: ['frontend/src/**', 'backend/src/**', 'contract/src/**'],
    exclude: ['**/*.test.*', '**/testing/**'],
    services: ['backend'],
  },
  // What the hooks import counts in spite of this list.
  reuse: {
    ignore: [
      '{kit,dist,bench,docs,examples,deploy,.ci,.github}',
      '*.md',
      'stability-results',
      'data',
      'e2e/!(services)',
    ],
  },
  env: {
    AINVENTORY_ADMIN_TOKEN: 'e2e-admin-token',
    AINVENTORY_SECRET_KEY: 'e2e-secret-key',
    // The secrets of the flows.
    ADMIN_PASSWORD: users.admin.password,
    MEMBER_PASSWORD: users.member.password,
  },
  workflows: [
    workflow('1-login', seeds.accounts),
    workflow('2-scan-adjust', seeds.stockedShelves),
    workflow('3-ai-extraction', seeds.accounts),
    workflow('4-admin-settings', seeds.organisation),
    { ...workflow('5-offline-sync', seeds.accounts), relayed: ['backend'] },
  ],
});
