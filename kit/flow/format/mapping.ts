import { z } from 'zod';
import type { Fingerprint } from '../match/fingerprint.ts';
import { locator } from './locator.ts';
import { filledText, keys, text, version } from './shapes.ts';
import { readYaml, YamlFile } from './yaml-file.ts';

export const MAPPING_NAME = 'mapping.yml';
/** This name stands in place of a page's for elements in the navigation, header or footer. */
export const SHARED = 'shared';

/** A fingerprint as files store it. `others` has hashes of similar elements nearby, which a repair never picks. */
export type StoredFingerprint = Fingerprint & { others?: string };

const WORDS = [
  'tag',
  'role',
  'name',
  'text',
  'id',
  'testId',
  'field',
  'type',
  'placeholder',
  'href',
  'classes',
  'path',
  'idPath',
  'near',
  'context',
  'others',
];

export const storedFingerprint: z.ZodType<StoredFingerprint> = keys({
  ...Object.fromEntries(WORDS.map((key) => [key, text.optional()])),
  box: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
});

const name = z.string().regex(/^[\p{L}\p{N}_-]+$/u, 'a name has only letters, digits, "-" and "_".');
const group = {
  elements: z.record(name, keys({ locator, fingerprint: storedFingerprint.optional() })).default({}),
  /** The hashes of all locators that `map` has ever added, so that it does not add a deleted one again. */
  offered: text.optional(),
};
const page = keys({ path: filledText, example: filledText.optional(), title: text.optional(), ...group });

const mappingFile = keys({
  version,
  viewport: keys({ width: z.int().min(1).max(10_000), height: z.int().min(1).max(10_000) }).optional(),
  [SHARED]: keys(group).optional(),
  pages: z
    .record(
      name.refine((key) => key !== SHARED, `a page cannot be named "${SHARED}".`),
      page,
    )
    .default({}),
});

export type MappedPage = z.output<typeof page>;
export type MappedElement = MappedPage['elements'][string];

export interface Mapping extends z.output<typeof mappingFile> {
  file: YamlFile;
}

export const readMapping = (path: string): Mapping => parseMapping(path, readYaml(path, 'mapping'));

export function parseMapping(path: string, content: string): Mapping {
  const file = new YamlFile(path, content);
  return { ...file.read(mappingFile), file };
}

/** Returns the mapping's elements by their full names, each with its path in the file. */
export function elementsOf(mapping: Mapping): Map<string, MappedElement & { path: string[] }> {
  const groups = [[SHARED, mapping.shared] as const, ...Object.entries(mapping.pages)];
  return new Map(
    groups.flatMap(([page, group]) =>
      Object.entries(group?.elements ?? {}).map(([name, element]) => [
        `${page}.${name}`,
        { ...element, path: [...groupPath(page), 'elements', name] },
      ]),
    ),
  );
}

export const groupPath = (page: string): string[] => (page === SHARED ? [SHARED] : ['pages', page]);

export const hasParameters = ({ path }: MappedPage): boolean => /\/:\w/.test(path);
