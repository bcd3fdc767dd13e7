import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { findFlows } from './find-flows.ts';
import { flowJsonSchema } from './flow-schema.ts';

const validate = new Ajv({ allowUnionTypes: true }).compile(flowJsonSchema());

test.each(findFlows('e2e/flows'))('the JSON Schema accepts %s', (file) => {
  validate(parse(readFileSync(file, 'utf8')));
  expect(validate.errors).toBeNull();
});

test.each([
  ['steps: [back, { click: { role: button, within: { frame: Pay } } }]', true],
  ['steps: [back]\nnmae: A', false],
  ['steps: [{ clik: cart.pay }]', false],
  ['steps: [{ fill: cart.code, with: 1, optinal: true }]', false],
  ['steps: [{ click: { role: button, within: { fram: Pay } } }]', false],
])('the JSON Schema finds %j valid: %s', (text, isValid) => {
  expect(validate(parse(`version: 1\n${text}`))).toBe(isValid);
});
