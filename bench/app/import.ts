import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type ImportReport, type Item, PROTOCOL_VERSION, SESSION_COOKIE, type SyncReply } from '@ainventory/contract';
import { itemAt } from './catalog.ts';
import { type Server, startServer, USER } from './server.ts';

const HEALTH_EVERY_MS = 20;
const PLACES = 2000;
const ADJUSTMENTS = 300;

const headers = { cookie: `${SESSION_COOKIE}=${USER.sessionToken}` };

function csvOf(size: number, quantity: number): string {
  const rows = Array.from({ length: size }, (_, index) => {
    const { name, partNumber, barcode, category, location } = itemAt(index);
    return [name, partNumber, barcode, category, location, quantity, 5].join();
  });
  return ['name,part number,barcode,category,location,quantity,minimum', ...rows].join('\n');
}

/** Each import is on a backend of its own, so that its peak of memory is not taken for that of daily work. */
export async function measureImport(dir: string, size: number): Promise<Record<string, number>> {
  const waits: number[] = [];

  /** The seconds that a request takes, while `/health` is asked again and again. */
  async function timed(
    { origin }: Server,
    path: string,
    body?: string | Buffer,
    type = 'text/plain',
  ): Promise<[number, Buffer]> {
    let seconds = 0;
    const start = performance.now();
    const answered = fetch(origin + path, {
      method: body ? 'POST' : 'GET',
      headers: { ...headers, 'content-type': type },
      body: body as string,
    })
      .then(async (response) => {
        if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
        return Buffer.from(await response.arrayBuffer());
      })
      .finally(() => {
        seconds = (performance.now() - start) / 1000;
      });
    async function askHealth(): Promise<void> {
      while (!seconds) {
        const asked = performance.now();
        if (!(await fetch(`${origin}/health`)).ok) throw new Error(`/health failed during ${path}.`);
        waits.push(performance.now() - asked);
        await setTimeout(HEALTH_EVERY_MS);
      }
    }
    const [reply] = await Promise.all([answered, askHealth()]);
    return [seconds, reply];
  }

  async function importing(
    server: Server,
    file: string | Buffer,
    all: 'created' | 'updated' | 'unchanged',
    query = '',
  ) {
    const [seconds, reply] = await timed(server, `/api/import${query}`, file);
    const report = JSON.parse(String(reply)) as ImportReport;
    if (report[all] !== size) throw new Error(`Not all rows were ${all}: ${String(reply).slice(0, 500)}`);
    return seconds;
  }

  async function onEmptyServer<T>(name: string, work: (server: Server) => Promise<T>): Promise<T> {
    const server = await startServer(join(dir, name), 0);
    return work(server).finally(server.stop);
  }

  async function undoing(server: Server): Promise<number> {
    const [latest] = JSON.parse(String((await timed(server, '/api/imports'))[1])).imports;
    return (await timed(server, `/api/imports/${latest.id}/undo`, '{}', 'application/json'))[0];
  }

  async function measureManyPlaces(server: Server): Promise<Record<string, number>> {
    const rows = Array.from({ length: PLACES }, (_, index) => `Screw,Box ${index},10`);
    const [imported] = await timed(server, '/api/import', ['name,location,quantity', ...rows].join('\n'));
    const [item] = JSON.parse(String((await timed(server, '/api/items'))[1])).items as Item[];
    if (item?.stock.length !== PLACES) throw new Error(`The item is not in ${PLACES} places.`);
    const operations = item.stock.slice(0, ADJUSTMENTS).map(({ locationId }) => ({
      id: randomUUID(),
      at: new Date().toISOString(),
      type: 'stock.adjust',
      itemId: item.id,
      locationId,
      delta: -1,
    }));
    const batch = JSON.stringify({ version: PROTOCOL_VERSION, operations });
    const [adjusted, reply] = await timed(server, '/api/sync', batch, 'application/json');
    const refused = (JSON.parse(String(reply)) as SyncReply).results.find(({ status }) => status !== 'applied');
    if (refused) throw new Error(`An adjustment was refused: ${refused.reason}`);
    return {
      'Import of one item in 2,000 places (s)': imported,
      '300 adjustments to that item (ms)': adjusted * 1000,
    };
  }

  const ofManyPlaces = await onEmptyServer('places', measureManyPlaces);
  const csv = csvOf(size, 100);
  const { xlsx, ...ofCsv } = await onEmptyServer('csv', async (server) => ({
    'Preview of a CSV file (s)': await importing(server, csv, 'created', '?dryRun=true'),
    'Import of a CSV file (s)': await importing(server, csv, 'created'),
    'Peak memory of the backend in that import (MB)': server.megabytes(),
    'The same file again (s)': await importing(server, csv, 'unchanged'),
    'The same with every quantity overwritten (s)': await importing(
      server,
      csvOf(size, 7),
      'updated',
      '?overwriteQuantities',
    ),
    'Export as CSV (s)': (await timed(server, '/api/export.csv'))[0],
    xlsx: await timed(server, '/api/export.xlsx'),
  }));
  return onEmptyServer('xlsx', async (server) => ({
    ...ofCsv,
    'Export as xlsx (s)': xlsx[0],
    'Import of that xlsx file (s)': await importing(server, xlsx[1], 'created'),
    'Peak memory of the backend in the xlsx import (MB)': server.megabytes(),
    'That xlsx file again (s)': await importing(server, xlsx[1], 'unchanged'),
    'Undoing that import (s)': await undoing(server),
    ...ofManyPlaces,
    'Slowest answer of `/health` during all these (ms)': Math.max(...waits),
  }));
}
