// A tiny service for the kit's own tests. MODE makes it misbehave.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';

const { MODE, HOST, PORT, PEER } = process.env;
const life = randomUUID();
let value = '';

if (MODE === 'crash') {
  console.error('cannot open the sample database');
  process.exit(3);
}
if (MODE === 'job') {
  await fetch(`${PEER}/?set=migrated`);
  console.log('the job is done');
  process.exit(0);
}
if (MODE === 'slow') await new Promise((resolve) => setTimeout(resolve, 700));
process.on('SIGTERM', () => MODE === 'stubborn' || process.exit(0));
const child =
  (MODE === 'stubborn' || MODE === 'daemon') &&
  spawn(process.execPath, ['-e', 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 120000)'], {
    detached: MODE === 'daemon',
  });

createServer(async (request, response) => {
  const url = new URL(request.url, 'http://sample');
  response.setHeader('connection', 'close');
  if (url.pathname === '/health') return response.writeHead(MODE === 'unhealthy' ? 503 : 200).end();
  console.log(`asked for ${request.url}`);
  if (url.pathname === '/exit') response.on('finish', () => process.exit(7));
  if (url.searchParams.has('slow')) await new Promise((resolve) => setTimeout(resolve, 50));
  value = url.searchParams.get('set') ?? value;
  const relay = url.searchParams.has('peer')
    ? `${PEER}/?${url.searchParams.get('peer')}`
    : url.searchParams.get('relay');
  const relayed =
    relay &&
    (await fetch(relay)
      .then((reply) => reply.json())
      .catch(() => response.destroy() && null));
  response.end(
    JSON.stringify({
      life,
      value,
      relayed,
      pids: [process.pid, child?.pid].filter(Boolean),
      uid: process.getuid(),
      env: process.env,
    }),
  );
}).listen(Number(PORT), HOST, () => console.log('the sample is listening'));
