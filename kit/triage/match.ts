import { basename } from 'node:path';
import { oneLine } from '../common/index.ts';
import type { Diagnosis, Obstacle } from './findings.ts';
import { headlineOf, withoutErrorName } from './headline.ts';
import type { Place } from './results.ts';
import { type EnvironmentSignature, type Signatures, word } from './signatures/signature.ts';

/** An assertion can be given any first line, such as the body of an answer. */
const ASSERTION = /^(?:Error: )?expect\(|^AssertionError\b|^Received[ a-z]*: /m;

export type Suspect = Obstacle & Pick<EnvironmentSignature, 'unless'>;

/** The environment failure that a message looks like. `printed` is the output of the process that it came from. */
export function matchEnvironment(signatures: Signatures, message: string, printed = ''): Suspect | undefined {
  if (ASSERTION.test(message)) return undefined;
  const [first, all] = [headlineOf(message), `${message}\n${printed}`];
  for (const { kind, headline, detail, except, unless, cause, fix } of signatures.environment) {
    const start = headline.exec(first);
    const rest = start && detail?.exec(all);
    if (!start || rest === null || except?.test(all)) continue;
    const say = (wording: typeof cause): string => oneLine(word(wording, [start, rest], message));
    return { kind, cause: say(cause), fix: say(fix), unless };
  }
  return undefined;
}

export function matchFailure(
  signatures: Signatures,
  message: string,
  place?: Place,
): Diagnosis & { isFinal?: boolean } {
  const text = withoutErrorName(message);
  const at = place?.line ? ` at ${basename(place.file)}:${place.line}` : '';
  for (const { pattern, cause, ...rest } of signatures.failures) {
    const match = pattern.exec(text);
    if (match) return { ...rest, cause: oneLine(word(cause, [match], text, at)) };
  }
  return { category: 'other', cause: oneLine(headlineOf(text)) || 'It failed without a message.', confidence: 'LOW' };
}
