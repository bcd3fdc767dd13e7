import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../testing/helpers.ts';
import { modelSchema } from '../compose/model.ts';
import { findInseparable } from './inseparable.ts';

/* Only the model is looked at here. Nothing is started or mounted. */

const problemsOf = (web, shared = []) =>
  findInseparable(modelSchema.parse({ services: { web, db: { container_name: 'shop-db' } } }).services, shared);

test.each([
  [{ network_mode: 'host' }, 'has network_mode: host'],
  [{ volumes: ['/var/run/docker.sock:/var/run/docker.sock:ro'] }, 'mounts the Docker socket'],
  [{ volumes: ['/home/pat/.colima/docker.sock:/engine'] }, 'mounts the Docker socket'],
  [{ volumes: ['/var/run:/host:ro'] }, 'mounts the Docker socket'],
  [{ volumes: ['/:/host:ro'] }, 'mounts the Docker socket'],
  [{ use_api_socket: true }, 'has use_api_socket'],
  [{ provider: { type: 'cloud' } }, 'comes from a provider'],
  [{ network_mode: 'container:vpn' }, 'uses the container vpn'],
  [{ volumes_from: ['container:files:rw'] }, 'uses the container files'],
  [{ external_links: ['mysql:db'] }, 'uses the container mysql'],
  [{ volumes: ['/sys/fs/cgroup:/sys/fs/cgroup'] }, 'can write to /sys/fs/cgroup'],
])('%j is refused', (web, words) => {
  expect(problemsOf(web)).toEqual([expect.stringContaining(`services.web ${words}`)]);
});

test.each([
  [{ network_mode: 'container:shop-db' }],
  [
    {
      volumes: [
        '/sys/fs/cgroup:/sys/fs/cgroup:ro',
        '/dev/null:/etc/motd',
        '/dev/shm:/dev/shm',
        '/etc/localtime:/etc/localtime',
      ],
    },
  ],
])('%j can be separated', (web) => {
  expect(problemsOf(web)).toEqual([]);
});

test("a server's socket is refused, unless the config shares it", async () => {
  const socket = join(tempDir(), 'db');
  const server = createServer().listen(socket);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const web = { volumes: [`${socket}:/db:ro`] };

  expect(problemsOf(web)).toEqual([expect.stringContaining('would call a server on this machine')]);
  expect(problemsOf(web, [socket])).toEqual([]);
});
