import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';

export interface Service {
  pid: number;
  send(path: string, body?: object): Promise<Response>;
  stop(): Promise<unknown>;
}

/** The built `soundstage serve`, for the tenant "bench". `secrets` are its `--secret`s. */
export async function startService(app: string, data: string, secrets: Record<string, string>): Promise<Service> {
  const token = randomUUID();
  const options = ['--url', app, '--data', data, '--port=0', ...Object.keys(secrets).map((name) => `--secret=${name}`)];
  // A replay asks no model. With this address, one whose key is in the environment could not be reached either.
  const model = { SOUNDSTAGE_MODEL: 'openai:none', SOUNDSTAGE_MODEL_URL: app, OPENAI_API_KEY: '' };
  const child = spawn(process.execPath, ['dist/cli/main.js', 'serve', ...options], {
    env: { ...process.env, ...secrets, ...model, SOUNDSTAGE_TOKENS: `bench=${token}` },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), exited]);
  const origin = /http:\S+\d/.exec(String(greeting))?.[0];
  if (!origin || !child.pid) throw new Error('The service did not start. The cause is in the output above.');
  return {
    pid: child.pid,
    async send(path, body) {
      const headers = { authorization: `Bearer ${token}` };
      const response = await fetch(origin + path, {
        method: body ? 'POST' : 'GET',
        body: JSON.stringify(body),
        headers,
      });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response;
    },
    stop: () => Promise.all([exited, child.kill()]),
  };
}
