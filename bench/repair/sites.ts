import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';

const element = z.object({
  tag: z.string(),
  xpath: z.string(),
  idxpath: z.string().nullish(),
  id: z.string().nullish(),
  name: z.string().nullish(),
  alt: z.string().nullish(),
  href: z.string().nullish(),
  isButton: z.boolean().nullish(),
  area: z.number().nullish(),
  shape: z.number().nullish(),
  classList: z.array(z.string()).nullish(),
  visibleText: z.array(z.string()).nullish(),
  neighborText: z.array(z.string()).nullish(),
  location: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).nullish(),
});

const site = z
  .object({ cases: z.array(z.object({ before: element, answer: z.int().nonnegative() })), after: z.array(element) })
  .refine(({ cases, after }) => cases.every(({ answer }) => answer < after.length), 'An answer is not in "after"');

/** An element as Similo describes it. */
export type Recorded = z.infer<typeof element>;
export type Site = z.infer<typeof site> & { name: string };

function readSite(file: string): Site {
  try {
    return { name: basename(file, '.json'), ...site.parse(JSON.parse(readFileSync(file, 'utf8'))) };
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const reason = issue ? [issue.path.join('.'), issue.message].filter(Boolean).join(': ') : (error as Error).message;
    throw new Error(`Cannot read ${file} as {cases: [{before, answer}], after: [element, …]}. ${reason}`);
  }
}

export function readSites(folder: string): Site[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder.`);
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  const sites = files.sort().map((name) => readSite(join(folder, name)));
  if (!sites.some(({ cases }) => cases.length > 0)) throw new Error(`${folder} has no .json file with a case.`);
  return sites;
}
