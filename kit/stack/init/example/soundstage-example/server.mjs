// A list of notes, as a stand-in for your app.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

let notes = [];

const asHtml = (note) => note.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const page = () => `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Notes</title>
<h1>Notes</h1>
<form method="post" action="/notes"><label>Note <input name="note" required></label> <button>Add</button></form>
<ul>${notes.map((note) => `<li>${asHtml(note)}</li>`).join('')}</ul>`;

createServer(async (request, response) => {
  const route = `${request.method} ${request.url}`;
  if (route === 'GET /health') return response.end('ok');
  console.log(route);
  if (route === 'GET /') return response.setHeader('content-type', 'text/html; charset=utf-8').end(page());
  if (route === 'POST /notes') notes.push(new URLSearchParams(await text(request)).get('note') ?? '');
  else if (route === 'DELETE /notes') notes = [];
  else return response.writeHead(404).end();
  response.writeHead(303, { location: '/' }).end();
}).listen(Number(process.env.PORT), process.env.HOST);

process.on('SIGTERM', () => process.exit());
