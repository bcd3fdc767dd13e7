/* What all parts of the kit use. It knows nothing of stacks, flows or test frameworks, and is quick to load. */

export { debugLog, ignoreError } from './debug.ts';
export { readDuration, type TimeSetting } from './durations.ts';
export { codeOf, messageOf, plainError } from './errors.ts';
export { EXIT } from './exit-codes.ts';
export { readManifest } from './manifest.ts';
export { packageFile, removePath, shortPath, shownPath } from './paths.ts';
export { markedCommand, START_FAILURE } from './processes/process-mark.ts';
export {
  IS_WINDOWS,
  identify,
  isRunning,
  listProcesses,
  type ProcessId,
  send,
  withVariable,
} from './processes/process-table.ts';
export {
  killTree,
  membersOf,
  newMark,
  type ProcessTree,
  signalGroup,
  signalTree,
  stopTree,
  treeOf,
} from './processes/process-tree.ts';
export { readLines } from './read-lines.ts';
export { masker, spellingsOf } from './secrets.ts';
export { escapeRegExp, excerpt, oneLine, plural, printable, shorten } from './text.ts';
export { readTextFile } from './text-file.ts';
export { type Deferred, deferred, endsWithin } from './waiting.ts';
