/* These functions make a task of the acceptance criteria in a document or a pull request. */

import { statSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, readTextFile } from '../../common/index.ts';
import { ghJson } from '../../flow/index.ts';

export const LONGEST_TASK = 30_000;
const LISTED_FILES = 50;
const PULL = z.object({ title: z.string(), body: z.string(), files: z.array(z.object({ path: z.string() })) });

export function fromDocument(path: string): string {
  const advice = 'Copy its acceptance criteria into a file of their own.';
  // No character has more than four bytes, so a larger file is too long and need not be read.
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LONGEST_TASK * 4) throw tooLong(path, advice);
  if (/\.(pdf|docx?|odt)$/i.test(path)) throw new Error(`Cannot read ${path}: save it as text or Markdown.`);
  const text = readTextFile(path, 'document').trim();
  if (!text) throw new Error(`${path} is empty.`);
  if (text.length > LONGEST_TASK) throw tooLong(path, advice);
  return asTask('document', text);
}

export async function fromPullRequest(number: number, cwd: string): Promise<string> {
  const { title, body, files } = await ghJson(['pr', 'view', String(number)], PULL, cwd).catch((error) => {
    throw new Error(`Cannot read pull request ${number}: ${messageOf(error)}.`);
  });
  // HTML comments are dropped. They are the hints of a template, which no reviewer sees.
  const shown = body.replace(/<!--.*?(-->|$)/gs, '').trim();
  if (shown.length > LONGEST_TASK) throw tooLong(`Pull request ${number}`, 'Give its criteria with --from FILE.');
  const paths = files.slice(0, LISTED_FILES).map(({ path }) => path);
  return asTask('pull request', `${title}\n\n${shown}\n\nChanged files: ${paths.join(', ')}`);
}

function asTask(kind: string, text: string): string {
  return `Find the acceptance criteria in this ${kind}. First set a plan with an item for each that a browser can show, and then prove them in one flow. In your summary, name any that you left out.\n\n${text}`;
}

const tooLong = (what: string, advice: string): Error =>
  new Error(`${what} has more than ${LONGEST_TASK} characters. ${advice}`);
