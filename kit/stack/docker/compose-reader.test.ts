import { expect, test } from 'vitest';
import { onDocker, projectWith } from '../../testing/docker-project.ts';
import { dockerComposeReader } from './compose-reader.ts';

onDocker('the reader', () => {
  test('has workflows that ask at once share a reading, and keeps none for later', async () => {
    const files = [`${projectWith({ 'compose.yml': { services: { web: { image: 'shop' } } } })}/compose.yml`];
    const read = (variables) => dockerComposeReader.readAsWritten({ files, variables });
    const [first, second] = await Promise.all([read({ A: '1' }), read({ A: '2' })]);

    expect(second).toBe(first);
    expect(await read({ A: '1' })).not.toBe(first);
  });
});
