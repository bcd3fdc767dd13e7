import type { z } from 'zod';

const KINDS: Record<string, string> = {
  object: 'a map',
  record: 'a map',
  array: 'a list',
  string: 'text',
  int: 'a whole number',
  boolean: 'true or false',
  null: 'nothing',
  number: 'a number',
};

export type Path = readonly (string | number)[];

/** Picks the most useful of Zod's issues, and puts it in plain words. `base` is the path of the checked value. */
export function mainProblem(issues: z.core.$ZodIssue[], base: Path): { path: Path; message: string } {
  // A wrong version explains all other issues, and a misspelt key explains a missing one.
  const issue = (issues.find(({ path }) => path[0] === 'version') ??
    issues.find(({ code }) => code === 'unrecognized_keys') ??
    issues[0]) as z.core.$ZodIssue;
  const path = [...base, ...(issue.path as Path)];
  const key = path.findLast((part) => typeof part === 'string');
  const subject = key ? `"${key}"` : 'the file';
  const mustBe = (kinds: string[]): string =>
    issue.input === undefined || issue.input === null
      ? `${subject} ${issue.input === null ? 'has no value. One that starts with # needs quotes' : 'is missing'}.`
      : `${subject} must be ${(kinds.includes('boolean') && kinds.includes('string') ? ['string'] : kinds).map((kind) => KINDS[kind] ?? kind).join(' or ')}.`;

  switch (issue.code) {
    case 'unrecognized_keys':
      return { path: [...path, ...issue.keys.slice(0, 1)], message: issue.message };
    case 'invalid_key':
      return mainProblem(issue.issues, path);
    case 'invalid_type':
      return { path, message: mustBe([issue.expected]) };
    case 'invalid_union': {
      const kindOf = ([first]: z.core.$ZodIssue[]): string | undefined =>
        first?.code === 'invalid_type' && first.path.length === 0 ? first.expected : undefined;
      const meant = issue.errors.find((branch) => !kindOf(branch));
      return meant
        ? mainProblem(meant, path)
        : { path, message: mustBe(issue.errors.flatMap((one) => kindOf(one) ?? [])) };
    }
    case 'too_big':
      return { path, message: `${subject} can be at most ${issue.maximum}.` };
    case 'too_small':
      return {
        path,
        message: issue.origin === 'number' ? `${subject} must be at least ${issue.minimum}.` : issue.message,
      };
    default:
      return { path, message: issue.message };
  }
}
