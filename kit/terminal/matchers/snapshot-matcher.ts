import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { shortPath } from '../../common/index.ts';
import { checkedOptions } from '../arguments.ts';
import type { WaitOptions } from '../changes.ts';
import { checked, type Pattern } from '../screen/pattern.ts';
import type { Terminal } from '../terminal.ts';
import { asSession, expectOfScreen, type MatcherContext, type MatcherResult } from './matcher.ts';

const MASK = '***';

export interface SnapshotOptions extends WaitOptions {
  /** What differs from run to run, such as times and paths. Each match becomes `***`. */
  mask?: Pattern[];
}

/** Where a runner keeps a snapshot, and what its flags allow. */
export interface SnapshotPlace {
  path: string;
  writes: 'none' | 'missing' | 'changed';
  /** Playwright's custom, so that a snapshot that was never committed fails in CI. */
  failsWhenMissing: boolean;
}

export type SnapshotMatcher = (
  this: MatcherContext,
  terminal: Terminal,
  name: string,
  options?: SnapshotOptions,
) => Promise<MatcherResult>;

export function snapshotMatcher(placeOf: (context: MatcherContext, file: string) => SnapshotPlace): SnapshotMatcher {
  return async function (terminal, name, options) {
    const { mask = [], timeout } = checkedOptions(options);
    if (!Array.isArray(mask)) throw new TypeError('Give "mask" as a list of texts and regular expressions.');
    const session = asSession(terminal, 'toMatchScreenSnapshot');
    if (typeof name !== 'string' || !/^\w[\w .-]*$/.test(name))
      throw new TypeError('toMatchScreenSnapshot needs a name of letters, digits, spaces, ".", "-" and "_".');
    const { path, writes, failsWhenMissing } = placeOf(this, `${name.replace(/\.txt$/, '')}.txt`);
    const masked = (): string => mask.map(checked).reduce(hide, session.screen.text);
    const write = async (): Promise<void> => {
      await session.waitForStable({ timeout });
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${masked()}\n`);
    };

    if (!existsSync(path)) {
      const mayWrite = writes !== 'none' && !this.isNot;
      if (mayWrite) await write();
      if (mayWrite && !failsWhenMissing) return { pass: true, message: () => '' };
      const next = mayWrite ? 'It has been written now: check it, and run again.' : "Write it with the runner's -u.";
      throw new Error(`There was no snapshot ${shortPath(path)}. ${next}`);
    }

    const saved = readFileSync(path, 'utf8').replaceAll('\r\n', '\n').trimEnd();
    const result = await expectOfScreen(this, session, {
      matcher: 'toMatchScreenSnapshot',
      wanted: `the screen in ${shortPath(path)}`,
      holds: () => masked() === saved,
      found: () => differences(saved, masked()),
      timeout,
    });
    if (result.pass || this.isNot || writes !== 'changed') return result;
    await write();
    return { pass: true, message: () => '' };
  };
}

interface JestLikeContext extends MatcherContext {
  testPath?: string;
  snapshotState?: { _updateSnapshot?: string; snapshotUpdateState?: string };
}

export function placeInJestOrVitest({ testPath, snapshotState }: JestLikeContext, file: string): SnapshotPlace {
  if (!testPath)
    throw new Error('Under Playwright, import expect from "soundstage/terminal", which knows its snapshots.');
  const flag = snapshotState?.snapshotUpdateState ?? snapshotState?._updateSnapshot;
  return {
    path: join(dirname(testPath), '__snapshots__', basename(testPath), file),
    writes: flag === 'all' ? 'changed' : flag === 'new' ? 'missing' : 'none',
    failsWhenMissing: false,
  };
}

function hide(text: string, pattern: Pattern): string {
  const everywhere = typeof pattern === 'string' ? pattern : new RegExp(pattern, `${pattern.flags.replace('g', '')}g`);
  return text.replaceAll(everywhere, MASK);
}

function differences(saved: string, shown: string): string {
  const [before, after] = [saved.split('\n'), shown.split('\n')];
  const rows = Array.from({ length: Math.max(before.length, after.length) }, (_, row) =>
    before[row] === after[row] ? '' : `\n  line ${row + 1}\n  - ${before[row] ?? ''}\n  + ${after[row] ?? ''}`,
  );
  return rows.join('') || 'that screen';
}
