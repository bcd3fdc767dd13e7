/* What all parts of the kit use. It knows nothing of stacks, flows or test frameworks, and is quick to load. */

export { EVIDENCE_ATTACHMENT } from './attachment-names.ts';
export { attempt, debugLog, ignoreError, isDebugging } from './debug.ts';
export { readDuration, type TimeSetting } from './durations.ts';
export { inheritedEnvironment, NOT_INHERITED } from './environment.ts';
export { codeOf, FixableError, messageOf, plainError } from './errors.ts';
export { EXIT } from './exit-codes.ts';
export { failedAttemptsOf } from './failed-attempts.ts';
export { groupBy } from './group-by.ts';
export { patternOf } from './logs/line-pattern.ts';
export { errorsIn, findError, type LoggedError, warningsIn } from './logs/logged-errors.ts';
export { readManifest } from './manifest.ts';
export { acceptsConnections, hostsOf, httpPortOf, isListening, isLocal } from './network.ts';
export { ancestorsOf, isFolder, packageFile, removePath, shortPath, shownPath } from './paths.ts';
export { needPeers, type Peer } from './peers.ts';
export {
  isOlder,
  needPlaywright,
  playwrightHas,
  playwrightVersion,
  supportedPlaywright,
  UPGRADE_PLAYWRIGHT,
  whyPlaywrightIsTooOld,
} from './playwright-version.ts';
export { canRun, findProgram, findPrograms } from './processes/find-program.ts';
export { isLoopback, type ListeningSocket, readSocketTables, socketsInTables } from './processes/listening-sockets.ts';
export { describeExit, type Exit, ManagedProcess } from './processes/managed-process.ts';
export { collectTail } from './processes/output-tail.ts';
export { markedCommand, newMark, withoutMarks } from './processes/process-mark.ts';
export { endMembers } from './processes/process-members.ts';
export { IS_WINDOWS, identify, isRunning, type ProcessId, sendSignal, thisProcess } from './processes/process-table.ts';
export { ProcessTree } from './processes/process-tree.ts';
export { reapAbandoned, temporaryPath } from './processes/reaper.ts';
export { readLines } from './read-lines.ts';
export {
  ESCAPES,
  masker,
  type PieceWatcher,
  PUBLIC_WORD,
  piecesOf,
  pieceWatch,
  REDACTED,
  type Redact,
  redactor,
  SHORTEST_PIECE,
  SHORTEST_START,
  secretFinder,
  spellingsOf,
} from './secrets.ts';
export { escapeRegExp, excerpt, oneLine, parseJson, plural, printable, shorten } from './text.ts';
export { readTextFile } from './text-file.ts';
export { allEnded, type Deferred, deferred, endsWithin } from './waiting.ts';
