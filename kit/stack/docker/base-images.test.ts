// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a Dockerfile's own placeholders
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { projectWith } from '../../testing/docker-project.ts';
import { tempDir } from '../../testing/helpers.ts';
import { withOwnBases } from './base-images.ts';

function built(Dockerfile, args?) {
  const context = projectWith({ Dockerfile });
  const given = {
    base: { image: 'own-base', 'x-replaces': ['shop'], build: { context, dockerfile: 'other' } },
    web: { image: 'own-web', 'x-replaces': ['shop-web'], build: { context, args } },
  };
  const { services, bases } = withOwnBases(given, tempDir());
  const { dockerfile = 'Dockerfile', args: newArgs } = services.web.build;
  return { text: readFileSync(resolve(context, dockerfile), 'utf8'), args: newArgs, bases: bases.web };
}

test.each([
  ['FROM shop', 'FROM own-base'],
  ['from --platform=linux/amd64 shop:latest as app', 'from --platform=linux/amd64 own-base as app'],
  ['FROM node\nCOPY --from=shop /a /a', 'FROM node\nCOPY --from=own-base /a /a'],
  ['ARG BASE="shop"\nFROM ${BASE}', 'ARG BASE="own-base"\nFROM ${BASE}'],
])("%j is built on the stack's image", (Dockerfile, text) => {
  expect(built(Dockerfile)).toMatchObject({ text, bases: ['base'] });
});

test('an argument is changed only where it names the base', () => {
  expect(built('ARG BASE\nFROM $BASE', { BASE: 'shop', NAME: 'shop' }).args).toEqual({
    BASE: 'own-base',
    NAME: 'shop',
  });
});

test.each(['FROM shop:1.0', 'FROM shop-web', 'FROM node AS shop\nFROM shop', 'FROM node\nARG NAME=shop'])(
  '%j stays',
  (text) => {
    expect(built(text)).toEqual({ text });
  },
);
