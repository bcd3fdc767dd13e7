import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { dockerObjects, sampleDir } from '../../testing/helpers.ts';
import { sample } from '../../testing/sample-stack.ts';

const composeFile = join(sampleDir, 'ordered.yml');
const timeOf = (log, text) => log.split('\n').find((line) => line.includes(text));

describe.each(inject('runtimes'))('depends_on on %s', (runtime) => {
  test('runs a job between a database and its app, once, and again only on request', async () => {
    const { workflow, ask, log } = sample(runtime, { composeFile, relayed: ['db'] });
    const stack = await workflow.start();

    const { relayed, env } = await ask('web', '/?peer=');
    expect(relayed.value).toBe('migrated');
    expect(timeOf(log('migrate'), 'exited with code 0') < timeOf(log('web'), 'is listening')).toBe(true);
    expect(env).toMatchObject({ FROM_FILE: 'pass#word-default', FROM_BOTH: 'environment' });

    await stack.recover();
    expect(stack.takeCrashes()).toEqual([]);
    expect(log('migrate').match(/the job is done/g)).toHaveLength(1);
    await stack.fault('start', 'migrate');
    expect(log('migrate').match(/the job is done/g)).toHaveLength(2);
  });

  test('names a job that fails, and starts nothing that needs it', async () => {
    const wrapped = { JOB_IS_WRAPPED: 'true', JOB_ENTRYPOINT: 'sh /app/restartable.sh' };
    const { workflow, log, close, id } = sample(runtime, { composeFile, env: { JOB_MODE: 'crash', ...wrapped } });

    await expect(workflow.start()).rejects.toThrow(
      'migrate exited while the stack was starting (exit code 3).\n  migrate | cannot open the sample database',
    );
    expect(await close()).toEqual([]);
    expect(log('web')).toBe('');
    if (runtime === 'docker') expect(dockerObjects(id)).toEqual([]);
  });
});
