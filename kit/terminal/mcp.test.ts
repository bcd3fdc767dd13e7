import { expect, test } from 'vitest';
import { isAlive } from '../testing/helpers.ts';
import { startMcpServer } from './core.ts';
import { closed, here, timeout } from './testing/helpers.ts';

const start = async () => closed(await startMcpServer(process.execPath, [here('mcp-server.mjs')], { timeout }));

test('lists and calls tools, takes notifications in turn, and ends what the server started', async () => {
  const server = await start();
  expect((await server.listTools()).map(({ name }) => name)).toEqual(['take', 'fork', 'crash']);

  expect(await server.callTool('take', { count: 1 })).toMatchObject({ text: '9 left', isError: false });
  expect((await server.waitForNotification('notifications/message')).params.data).toBe('took 1');
  const [second] = await Promise.all([
    server.waitForNotification('notifications/message'),
    server.callTool('take', { count: 2 }),
  ]);
  expect(second.params.data).toBe('took 2');
  expect((await server.callTool('take', { count: 'many' })).isError).toBe(true);

  const child = (await server.callTool('fork')).text;
  expect(isAlive(child)).toBe(true);
  await server.close();
  expect(isAlive(child)).toBe(false);
});

test('a server that dies or never speaks is reported with its standard error', async () => {
  const server = await start();

  await expect(server.callTool('crash')).rejects.toThrow(/calling crash failed[\s\S]*burnt down/);
  await expect(server.waitForNotification('any')).rejects.toThrow('before it ended');
  await expect(startMcpServer('sleep', ['600'], { timeout: 50 })).rejects.toThrow('sleep 600: connecting failed');
});
