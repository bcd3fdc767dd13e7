/* A shop, with the bug that BUG names. */

import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { pageWith } from './page.mjs';

const { BUG: bug, PORT, DEAD_PORT, TLS_KEY: key, TLS_CERT: cert } = process.env;
let carts = 0;

if (bug === 'throws-at-start') JSON.parse('{}').database.open();
if (bug === 'refused-at-start') await fetch(`http://127.0.0.1:${DEAD_PORT}`);

function addToCart(response) {
  if (bug === 'crashes') throw new RangeError('the cart has no room');
  if (bug === 'leaks') for (const kept = []; ; ) kept.push(new Array(1e5).fill(0.5));
  if (bug === 'api-hangs') return;
  if (bug === 'json-500' || bug === 'text-500' || bug === 'database-refused') {
    const error =
      bug === 'database-refused'
        ? new Error('connect ECONNREFUSED 127.0.0.1:5432')
        : new TypeError("Cannot read properties of undefined (reading 'price')");
    const err = { type: error.name, message: error.message, stack: error.stack };
    console.error(bug === 'json-500' ? JSON.stringify({ level: 50, err, msg: 'request failed' }) : error.stack);
    return response.writeHead(500).end(error.message);
  }
  const isWrong = bug === 'counts-twice' || (bug === 'wrong-once' && carts++ === 0);
  response.end(JSON.stringify({ count: isWrong ? 2 : 1, currency: 'EUR' }));
  if (bug === 'exits-after-answer') process.exit(1);
}

function answer({ url }, response) {
  const redirect = (location) => response.writeHead(302, { location }).end();
  if (url === '/health') return response.writeHead(bug === 'unhealthy' ? 500 : 200).end();
  if (url.startsWith('/api/cart')) return addToCart(response);
  if (bug === 'redirect-loop') return redirect(url);
  if (bug === 'redirects-to-dead-port') return redirect(`http://127.0.0.1:${DEAD_PORT}/`);
  if (bug === 'redirects-to-https') return redirect(`https://127.0.0.1:${PORT}/`);
  if (bug === 'page-hangs') return;
  if (bug === 'hangs-up') return response.destroy();
  response.setHeader('content-type', 'text/html').end(pageWith(bug));
}

const server = key ? createTlsServer({ key, cert }, answer) : createServer(answer);
server.listen(Number(PORT), '127.0.0.1', () => console.log('listening'));
