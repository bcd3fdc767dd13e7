import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sampleDir } from '../../testing/helpers.ts';
import { describeStack } from '../describe-run.ts';
import { processRuntime } from '../process/process-runtime.ts';
import { StackPlanner } from './stack-planner.ts';

function plan(baseUrlService) {
  const binding = { config: { composeFile: 'compose.yml', baseUrlService }, workflow: { name: 'sample' } };
  return new StackPlanner(describeStack(binding, sampleDir), processRuntime, join(sampleDir, 'unused'));
}

test('a baseUrlService that the Compose file lacks is refused before a stack starts', () => {
  expect(() => plan('frontend')).toThrow(
    'compose.yml: baseUrlService is "frontend", which is no service here. Use one of web, plain.',
  );
});

test('a baseUrlService may be in a profile that a workflow leaves off', () => {
  expect(() => plan('plain')).not.toThrow();
});
