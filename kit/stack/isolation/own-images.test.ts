import { expect, test } from 'vitest';
import { withOwnImages } from './own-images.ts';

const imagesWith = (pull_policy?) =>
  withOwnImages(
    { web: { image: 'shop', build: { context: '.' }, pull_policy }, worker: { image: 'shop:latest' } },
    '/shop/compose.yml',
    'app',
    ['shop'],
  );

test.each([undefined, 'build'])('with the policy %s, a named image is built from the present sources', (policy) => {
  const { web, worker } = imagesWith(policy);
  expect(web).toMatchObject({ image: expect.stringMatching(/^soundstage-\w+-web-image:app$/), pull_policy: 'build' });
  expect(worker).toMatchObject({ image: web.image, pull_policy: 'never' });
});

test.each(['missing', 'never', 'always'])('with the policy %s, it is used as it is', (pull_policy) => {
  expect(imagesWith(pull_policy)).toMatchObject({
    web: { image: 'shop', pull_policy },
    worker: { image: 'shop:latest' },
  });
});
