import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { FlowBrowser } from '../flow-browser.ts';

// For the file and not for a test, so that tests can run side by side.
const cleanUps = [];
afterAll(() => {
  for (const cleanUp of cleanUps) cleanUp();
});

/** Serves pages on loopback. A page is its HTML, or a handler. Change `pages` to change the site. */
export async function site(pages) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ method: request.method, url: request.url, headers: request.headers, body });
    const page = pages[request.url.split('?')[0]];
    if (typeof page === 'function') return page(request, response, body);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html>${page ?? 'Not found'}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  cleanUps.push(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  return { baseUrl, pages, requests, fromSeed: (_, use) => use() };
}

/** A folder with these files. */
export function folder(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'flow test '));
  cleanUps.push(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name) => join(dir, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { dir, path, write, read: (name) => readFileSync(path(name), 'utf8') };
}

/** One browser for all tests of a file. */
export function sharedFlowBrowser() {
  const flowBrowser = new FlowBrowser();
  afterAll(() => flowBrowser.close());
  return flowBrowser;
}
