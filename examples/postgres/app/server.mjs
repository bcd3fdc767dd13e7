// A library that lends tools.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';

const db = new pg.Pool();
// Without this listener, a restart of the database ends the app.
db.on('error', (error) => console.error(`An idle connection was lost: ${error.message}`));

const asHtml = (words) => words.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const page = (body) => `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<title>Tool library</title><h1>Tool library</h1>${body}`;

function entry({ name, is_lent }) {
  const tool = asHtml(name);
  return is_lent ? `<li>${tool} is lent</li>` : `<li><button name="tool" value="${tool}">Borrow ${tool}</button></li>`;
}

createServer(async (request, response) => {
  response.setHeader('content-type', 'text/html; charset=utf-8');
  try {
    if (request.method === 'POST') {
      const tool = new URLSearchParams(await text(request)).get('tool');
      await db.query('UPDATE tools SET is_lent = true WHERE name = $1', [tool]);
      response.writeHead(303, { location: '/' }).end();
    } else {
      const { rows } = await db.query('SELECT name, is_lent FROM tools ORDER BY name');
      response.end(page(`<form method="post"><ul>${rows.map(entry).join('')}</ul></form>`));
    }
  } catch (error) {
    console.error(`${request.method} ${request.url} failed:`, error);
    response.writeHead(503).end(page('<p role="alert">The database does not answer. Try again.</p>'));
  }
}).listen(Number(process.env.PORT), process.env.HOST);

process.on('SIGTERM', () => process.exit());
