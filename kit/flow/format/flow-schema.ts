import { z } from 'zod';
import { filledText, keys, milliseconds, version } from './shapes.ts';
import { quiet, STEPS, variableName, variables } from './step-schemas.ts';

const head = {
  version,
  name: filledText.optional().describe("Default: the file's name."),
  workflow: filledText.optional().describe('The workflow on whose stack it runs.'),
  mapping: filledText.optional().describe('Relative to this file. Default: mapping.yml beside it.'),
  tags: z.array(z.string().regex(/^@\S+$/, 'a tag starts with "@", and so needs quotes.')).default([]),
  timeout: milliseconds.optional().describe('For each step, in milliseconds.'),
  quiet,
  secrets: z.array(variableName).default([]).describe('Variables of the environment that are never shown.'),
  variables: variables.default({}),
};

/** This schema leaves the steps unchecked. Each is checked later against its verb, which gives a better message. */
export const flowFile = keys({ ...head, steps: z.array(z.unknown()).min(1, 'a flow needs a step.') });

/** Returns the JSON Schema for editors. */
export function flowJsonSchema(): object {
  const step = z.union([z.enum(['back', 'reload', 'closeTab']), ...Object.values(STEPS)]);
  const whole = keys({ ...head, steps: z.array(step).min(1) }).meta({ title: 'Soundstage flow' });
  return z.toJSONSchema(whole, { io: 'input', target: 'draft-7' });
}
