import { checkedOptions, checkString } from '../arguments.ts';
import type { FileChange, FileSpy } from '../files/file-spy.ts';
import { checkedPattern, describePattern, matches, type Pattern } from '../screen/pattern.ts';
import { DEFAULT_TIMEOUT, type WaitOptions } from '../waiting.ts';
import { asSpy, type Matcher, resultOf } from './matcher.ts';

const LISTED_CHANGES = 20;

export interface FileOptions extends WaitOptions {
  /** The text that the file must contain. For a deleted file, this is its last content. */
  content?: Pattern;
}

type FileMatcher = Matcher<FileSpy, string, FileOptions>;

/** The matcher compares the file with its state when the spy began, so the steps in between do not matter. */
function fileMatcher(matcher: string, type: FileChange['type']): FileMatcher {
  return async function (files, path, options) {
    const { content, timeout = this.timeout ?? DEFAULT_TIMEOUT } = checkedOptions(options);
    checkString(path, 'The path');
    const spy = asSpy(files, matcher);
    const isNot = this.isNot ?? false;
    const expectation = {
      matcher,
      timeout,
      wanted: `${path} ${type}${content === undefined ? '' : `, with ${describePattern(checkedPattern(content))}`}`,
      condition(): boolean {
        const change = spy.netChangeOf(path);
        if (change?.type !== type || content === undefined) return change?.type === type;
        if (change.content === undefined) throw new Error(`${path} has more than 1 MB, so its content is not kept.`);
        return matches(change.content, content);
      },
      found(): string {
        const change = spy.netChangeOf(path);
        return change ? `${change.type}, with ${JSON.stringify(change.content?.slice(0, 1000))}` : 'no change to it';
      },
    };
    const result = await spy.events.until(() => expectation.condition() !== isNot, timeout);
    return resultOf('files', isNot, result === 'met', expectation, () => {
      const changes = spy.changes.slice(-LISTED_CHANGES).map((change) => `\n  ${change.type} ${change.path}`);
      return `The last changes in ${spy.dir}:${changes.join('') || ' none'}`;
    });
  };
}

export const fileMatchers = {
  toHaveCreatedFile: fileMatcher('toHaveCreatedFile', 'created'),
  toHaveModifiedFile: fileMatcher('toHaveModifiedFile', 'modified'),
  toHaveDeletedFile: fileMatcher('toHaveDeletedFile', 'deleted'),
};
