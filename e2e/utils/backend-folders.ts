import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Stack } from 'soundstage';

const run = promisify(execFile);

type Command = 'mkdir' | 'rmdir' | 'touch' | 'rm';

/** Makes or removes a folder or a file in the backend's data folder, as when a disk is plugged in or pulled out. */
export async function changeBackendFolder(stack: Stack, command: Command, name: string): Promise<void> {
  const onHost = join(stack.dir, 'backend');
  if (existsSync(join(onHost, 'inventory.db'))) return void (await run(command, [join(onHost, name)]));
  const { stdout } = await run('docker', ['ps', '--format', '{{.ID}} {{.Ports}}']);
  const container = stdout.split('\n').find((line) => line.includes(`:${stack.env.BACKEND_PORT}->`));
  if (!container) throw new Error(`No container publishes the backend's port ${stack.env.BACKEND_PORT}.`);
  await run('docker', ['exec', container.slice(0, container.indexOf(' ')), command, `/data/${name}`]);
}
