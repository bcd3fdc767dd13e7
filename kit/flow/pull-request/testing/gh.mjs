/* Stands in for gh, with GitHub's state in the file that STAND_IN_STATE names. It refuses flags that it does not know. */

import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

const state = JSON.parse(readFileSync(process.env.STAND_IN_STATE, 'utf8'));
const SITE = 'https://github.test/acme/shop';
const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
const words = process.argv.slice(2);
const name = words.splice(0, words[0] === 'api' ? 1 : 2).join(' ');

function fail(message, code = 1) {
  process.stderr.write(`${message}\n`);
  process.exit(code);
}

const pick = (object, fields) => Object.fromEntries(fields.split(',').map((field) => [field, object[field]]));
const releaseOf = (tag) => state.releases.find((release) => release.tag === tag) ?? fail('release not found');

const commands = {
  'pr view': [
    { json: text },
    ({ json }) => {
      if (!state.pull) fail('no pull requests found for branch "work"');
      const url = `${SITE}/pull/7`;
      const comments = state.comments.map(({ author, body }, id) => ({
        body,
        url: `${url}#issuecomment-${id}`,
        viewerDidAuthor: author === 'me',
      }));
      return pick({ number: 7, url, state: state.pull, comments }, json);
    },
  ],
  api: [
    { hostname: text, method: text, input: text },
    ({ hostname, method, input }, [path]) => {
      const { body } = JSON.parse(readFileSync(input === '-' ? 0 : input, 'utf8'));
      if ([...body].length > 65_536) fail('gh: Body is too long (maximum is 65536 characters) (HTTP 422)');
      const request = `${method} ${hostname}/${path}`;
      const [, id] = request.match(/^PATCH github.test\/repos\/acme\/shop\/issues\/comments\/(\d+)$/) ?? [];
      if (id) state.comments[id].body = body;
      else if (request === 'POST github.test/repos/acme/shop/issues/7/comments')
        state.comments.push({ author: 'me', body });
      else fail('gh: Not Found (HTTP 404)');
    },
  ],
  'release view': [{ repo: text, json: text }, ({ json }, [tag]) => pick(releaseOf(tag), json)],
  'release create': [
    { repo: text, draft: flag, title: text, 'notes-file': text },
    ({ draft }, [tag]) => void state.releases.push({ tag, isDraft: draft === true, assets: [] }),
  ],
  'release upload': [
    { repo: text, clobber: flag },
    ({ clobber }, [tag, ...files]) => {
      const release = releaseOf(tag);
      for (const file of files) {
        const name = basename(file);
        const others = release.assets.filter((asset) => asset.name !== name);
        if (!clobber && others.length < release.assets.length) fail('asset under the same name already exists');
        const url = `${SITE}/releases/download/untagged-5f3a/${name}`;
        release.assets = [...others, { name, url, content: readFileSync(file, 'utf8') }];
      }
    },
  ],
};

if (state.isSignedOut) fail('To get started with GitHub CLI, please run:  gh auth login', 4);
if (state.failing === name) fail('HTTP 502: Bad Gateway');
const [options, perform] = commands[name] ?? fail(`unknown command "${name}"`);
const { values, positionals } = parseArgs({ args: words, options, allowPositionals: true });
if (options.repo && values.repo !== 'github.test/acme/shop') fail('HTTP 404: Not Found');
const answer = perform(values, positionals);
writeFileSync(process.env.STAND_IN_STATE, JSON.stringify(state));
if (answer) process.stdout.write(`${JSON.stringify(answer)}\n`);
