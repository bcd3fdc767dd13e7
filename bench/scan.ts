import { join, resolve } from 'node:path';
import sharp from 'sharp';
import { decodeFrame, decodePhoto, type Pixels } from '../frontend/src/scan/decode/index.ts';
import { loadZxing, pixelsOf } from '../frontend/src/scan/decode/testing/node.ts';
import { findSamples, judge, type Outcome } from './scan/samples.ts';

type Score = Record<Outcome | 'milliseconds', number>;

/** As the app does before it decodes a photo. */
const FIT = { width: 2000, height: 2000, fit: 'inside', withoutEnlargement: true } as const;

function progress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

function counts({ right, wrong, unread }: Score): string {
  return `right ${right}, wrong ${wrong}, unread ${unread}`;
}

async function attempt(
  decode: typeof decodePhoto,
  image: Pixels,
  answer: string,
  score: Score,
): Promise<string | undefined> {
  const start = performance.now();
  const text = await decode(image);
  score.milliseconds += performance.now() - start;
  score[judge(text, answer)]++;
  return text;
}

async function run(folder: string): Promise<void> {
  const samples = findSamples(folder);
  await loadZxing();
  const plain: Score = { right: 0, wrong: 0, unread: 0, milliseconds: 0 };
  const full: Score = { ...plain };
  for (const [index, { name, answer }] of samples.entries()) {
    progress(`${index + 1}/${samples.length} ${name}`);
    const image = await pixelsOf(sharp(join(folder, name)).autoOrient().resize(FIT)).catch((error: Error) => {
      throw new Error(`Cannot load ${name}: ${error.message}`);
    });
    await attempt(async (frame) => (await decodeFrame(frame))[0], image, answer, plain);
    const text = await attempt(decodePhoto, image, answer, full);
    progress('');
    if (text === undefined) console.log(`unread ${name}`);
    else if (judge(text, answer) === 'wrong') console.log(`wrong  ${name}: ${quote(text)}, expected ${quote(answer)}`);
  }
  const each = ({ milliseconds }: Score): string => `${(milliseconds / samples.length).toFixed(1)} ms`;
  const ratio = (full.milliseconds / plain.milliseconds).toFixed(1);
  console.log(`one plain zxing call: ${plain.right} right, ${plain.wrong} wrong, ${plain.unread} unread`);
  console.log(`time per photo: ${each(full)}, ${ratio} times the plain call (${each(plain)})`);
  console.log(counts(full));
}

try {
  const [folder, ...extra] = process.argv.slice(2);
  if (!folder || extra.length > 0) throw new Error('Usage: npm run bench:scan -- DIR');
  await run(resolve(process.env.INIT_CWD ?? '.', folder));
} catch (error) {
  progress('');
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
