import { ignoreError } from '../../common/index.ts';
import type { Scan } from '../elements/scan.ts';
import type { ScannedElement } from '../elements/scan-result.ts';
import { storedFingerprintOf, wasThere, wordsOf } from '../elements/stored-fingerprint.ts';
import type { Step, Target } from '../format/flow.ts';
import type { Locator } from '../format/locator.ts';
import type { StoredFingerprint } from '../format/mapping.ts';
import { literal, mapTexts } from '../format/template.ts';
import type { Fingerprint } from '../match/fingerprint.ts';
import { match, preferring } from '../match/match.ts';
import { saysTheSame } from '../match/words.ts';
import { MissingVariable } from '../runtime/index.ts';
import { canTake, whyNever, whyNot } from './rules.ts';
import { ElementSearch } from './search.ts';
import { wordsIn } from './subjects.ts';

export interface Repair {
  /** The new locator. Its texts are templates, and its `within` lies inside the target's own `within`. */
  locator: Locator;
  fingerprint: StoredFingerprint;
  keepsWords: boolean;
  /** The reason why a person must accept the repair, or undefined if the element surely means the same. */
  doubt?: string;
}

interface Found {
  candidate: ScannedElement;
  doubt?: string;
}

type Data = [template: string, value: string][];

export interface RepairHints {
  fingerprint?: StoredFingerprint;
  /** The repair that a person has accepted for this locator on this page. It skips the matcher, but not the rules. */
  accepted?: Locator;
  /** The flow's steps. */
  steps: Step[];
}

/** Finds a step's element again. Returns the repair, or the reason why there is none. */
export async function findRepair(
  search: ElementSearch,
  { fingerprint, accepted, steps }: RepairHints,
): Promise<Repair | string> {
  const { step, target, fill } = search;
  const before: StoredFingerprint = fingerprint ?? fromLocator(mapTexts(target.locator, fill));
  const never = whyNever(step, target, before);
  if (never) return never;
  if (target.locator.nth) return 'it is known only by its position, so a twin could be taken for it';
  const scan = await search.scanScope();
  if (!scan) return 'what it should lie within is not there, or is there twice';
  if (Object.values(before).every((value) => !value))
    return 'nothing is known of it. "flow verify --write" learns that while a flow passes';

  const known = accepted && (await scan.elementAt(scan.find(mapTexts(accepted, fill), step.verb === 'upload')));
  const found = known && canTake(step, known) ? { candidate: known } : likeliest(step, before, scan);
  if (typeof found === 'string') return found;
  const { candidate, doubt }: Found = found;
  const problem =
    whyNot(step, before, candidate, scan.overlays[candidate.overlay ?? -1]) ??
    (await whoseElse(search, steps, scan, candidate));
  if (problem) return `the likeliest, ${describeElement(candidate)}, ${problem}`;

  const data = dataOf(search);
  const locator = await newLocator(search, scan, candidate, data);
  if (!locator) return `the likeliest, ${describeElement(candidate)}, has no locator that fits`;
  return {
    locator: known === candidate && accepted ? accepted : withVariables(locator, data),
    fingerprint: storedFingerprintOf(candidate, scan.seen),
    keepsWords: wordsOf(before) === wordsOf(candidate.fingerprint),
    doubt: known === candidate ? undefined : (doubt ?? doubtFromLocator(search, candidate)),
  };
}

function likeliest(step: Step, before: StoredFingerprint, scan: Scan): Found | string {
  const old = step.verb === 'expectText' ? '' : wordsOf(before);
  const hasOldWords = ({ fingerprint }: ScannedElement): boolean =>
    old !== '' && saysTheSame(old, wordsOf(fingerprint));
  const able = scan.seen.filter((seen) => canTake(step, seen));
  // A namesake that was always there must not stand in the way of the reworded element.
  const possible = preferring(able, (seen) => !(hasOldWords(seen) && wasThere(before, seen)));
  // A new control with the old words is likelier than whatever has taken the old place.
  const candidates = before.path
    ? preferring(possible, (seen) => seen.kind !== 'content' && hasOldWords(seen))
    : possible;
  // `expectText` checks the text, so the matcher must not prefer whichever element shows the expected one.
  const view = (one: Fingerprint): Fingerprint => (step.verb === 'expectText' ? { ...one, text: undefined } : one);
  const fingerprints = candidates.map(({ fingerprint }) => view(fingerprint));
  const { best = -1, rival = -1, declined, doubt } = match(view(before), fingerprints);
  const [first, second] = [candidates[best], candidates[rival]];
  if (first && second && declined)
    return `${describeElement(first)} and ${describeElement(second)} are about as like it`;
  if (first && declined === 'other-record')
    return `the likeliest, ${describeElement(first)}, belongs to another record`;
  return first && !declined ? { candidate: first, doubt } : 'nothing on the page is enough like it';
}

/** A fingerprint can be older than its locator, or lack a hidden label, so the locator's own words must hold too. */
function doubtFromLocator({ target, fill }: ElementSearch, seen: ScannedElement): string | undefined {
  const { name, label, placeholder, text, partial } = target.locator;
  const written = name ?? label ?? placeholder ?? text;
  if (written === undefined) return undefined;
  const wanted = fill(written);
  const isSaid = [seen.label, seen.fingerprint.name, seen.fingerprint.text, seen.fingerprint.placeholder].some(
    (said) => said && (partial ? said.toLowerCase().includes(wanted.toLowerCase()) : saysTheSame(wanted, said)),
  );
  return isSaid ? undefined : 'its label says something else';
}

async function newLocator(
  { step, target }: ElementSearch,
  scan: Scan,
  seen: ScannedElement,
  data: Data,
): Promise<Locator | undefined> {
  const { id = '', text } = seen.fingerprint;
  const isCircular = (one: Locator): boolean => step.verb === 'expectText' && [one.text, one.name].includes(text ?? '');
  const keepsData = (one: Locator): boolean =>
    data.every(([, value]) => Object.values(one).some((words) => String(words).includes(value)));
  const semantic = await scan.locatorFor(seen, (one) => !isCircular(one) && keepsData(one));
  // A mapping holds only semantic locators. An id with a digit may change with the next build.
  if (semantic || target.name || data.length > 0 || !/^[a-z][a-z_-]*$/i.test(id)) return semantic;
  const byId = { css: `#${id}` };
  return (await scan.elementAt(scan.find(byId))) === seen ? byId : undefined;
}

/** Refuses another step's element. A button that still says "Play" is a click without effect, not a renamed "Pause". */
async function whoseElse(
  { executor, target, fill }: ElementSearch,
  steps: Step[],
  scan: Scan,
  candidate: ScannedElement,
): Promise<string | undefined> {
  for (const step of steps) {
    const words = step.target && wordsIn(step.target);
    if (!step.target || !words) continue;
    const other = new ElementSearch(executor, step, step.target);
    try {
      if (other.fill(words) === fill(wordsIn(target) ?? '')) continue;
      if ((await other.locate().count()) === 1 && (await scan.elementAt(other.locate())) === candidate)
        return `is the element of the step in line ${step.place.line}`;
    } catch (error) {
      // An element of another frame cannot be compared with these.
      if (error instanceof MissingVariable) throw error;
      ignoreError('locating the element of another step')(error);
    }
  }
  return undefined;
}

/** Returns the parts of a locator that name a record, such as variables, with their values. A repair must keep them. */
function dataOf({ target, fill }: ElementSearch): Data {
  const { hasText, near, after, ...rest } = target.locator;
  const templates = Object.values(rest).flatMap((text) => String(text).match(/(?<!\$)\$\{[^}]*\}/g) ?? []);
  return [...templates, ...[hasText, near, after].flatMap((text) => text ?? [])]
    .map((template): [string, string] => [template, fill(template)])
    .filter(([, value]) => value);
}

function withVariables(locator: Locator, data: Data): Locator {
  return mapTexts(locator, (text, path) =>
    path.at(-1) === 'role'
      ? text
      : data.reduce((done, [template, value]) => done.replace(literal(value), () => template), literal(text)),
  );
}

function fromLocator({ role, name, label, placeholder, text, testId, hasText }: Target['locator']): Fingerprint {
  return { role, name: name ?? label, placeholder, text: text ?? hasText, testId };
}

function describeElement({ fingerprint: { role, tag, name, text, placeholder, testId } }: ScannedElement): string {
  const words = name ?? text ?? placeholder ?? testId;
  return `${role ?? tag}${words ? ` "${words}"` : ''}`;
}
