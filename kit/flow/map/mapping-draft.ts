import { existsSync } from 'node:fs';
import { type Document, isCollection } from 'yaml';
import { shortHash, splitHashes } from '../elements/stored-fingerprint.ts';
import { DEFAULT_VIEWPORT } from '../flow-browser.ts';
import type { Locator } from '../format/locator.ts';
import { elementsOf, groupPath, type Mapping, parseMapping, SHARED } from '../format/mapping.ts';
import type { FileChange } from '../format/save.ts';
import { FORMAT_VERSION } from '../format/shapes.ts';
import { inline, inlineNode, STYLE } from '../format/write-yaml.ts';
import { readYaml } from '../format/yaml-file.ts';
import type { Located } from '../steps/element.ts';
import { uniqueName } from './names.ts';
import type { PageScan } from './page-scan.ts';

const HEAD = '# Written by soundstage map. Rename, change, add or delete elements as you like: it keeps your edits.';

export interface Visit {
  name: string;
  path: string;
  /** The path that was visited, if `path` has parameters. */
  example?: string;
  title: string;
  pageScan: PageScan;
  isData(url: string): boolean;
}

export interface PageReport {
  name: string;
  path: string;
  added: string[];
  kept: string[];
  /** The elements that were not found. They stay in the mapping, since they may appear only after an action. */
  notFound: string[];
  /** The number of controls that got no locator because nothing that lasts tells them apart. */
  nameless: number;
}

/** A mapping that is being created or updated. It adds elements and renews fingerprints, but removes nothing. */
export class MappingDraft {
  readonly viewport: { width: number; height: number };
  readonly #before: string | undefined;
  readonly #document: Document;
  readonly #sharedSeen = new Set<string>();
  #mapping: Mapping;

  constructor(path: string, viewport?: MappingDraft['viewport']) {
    this.#before = existsSync(path) ? readYaml(path, 'mapping') : undefined;
    const blank = `${HEAD}\nversion: ${FORMAT_VERSION}\nviewport: ${inline(viewport ?? DEFAULT_VIEWPORT)}\n`;
    this.#mapping = parseMapping(path, this.#before ?? blank);
    this.#document = this.#mapping.file.document.clone();
    this.viewport = viewport ?? this.#mapping.viewport ?? DEFAULT_VIEWPORT;
    if (viewport) this.#set(['viewport'], viewport);
  }

  get pages(): Mapping['pages'] {
    return this.#mapping.pages;
  }

  get change(): FileChange {
    return { path: this.#mapping.file.path, before: this.#before, after: this.#document.toString(STYLE) };
  }

  async addPage({ path, example, title, pageScan, isData, ...visit }: Visit): Promise<PageReport> {
    const known = Object.keys(this.pages).find((name) => this.pages[name]?.path === path);
    const name = known ?? uniqueName(visit.name, (one) => one === SHARED || Object.hasOwn(this.pages, one));
    if (!known) this.#put(groupPath(name), this.#document.createNode({ path, example, title: title || undefined }));
    const report: PageReport = { name, path, added: [], kept: [], notFound: [], nameless: 0 };

    for (const [fullName, element] of elementsOf(this.#mapping)) {
      const isShared = fullName.startsWith(`${SHARED}.`);
      if (!isShared && !fullName.startsWith(`${name}.`)) continue;
      const fingerprint = await pageScan.claim(this.#located(element.locator));
      // A shared element keeps the fingerprint from the first page that has it.
      if (fingerprint && !this.#sharedSeen.has(fullName)) this.#set([...element.path, 'fingerprint'], fingerprint);
      if (isShared && fingerprint) this.#sharedSeen.add(fullName);
      if (!isShared) report[fingerprint ? 'kept' : 'notFound'].push(fullName);
    }

    const { found, nameless } = await pageScan.unclaimed(isData);
    for (const group of [SHARED, name]) {
      const { elements = {}, offered } = (group === SHARED ? this.#mapping.shared : this.pages[group]) ?? {};
      const [names, hashes] = [Object.keys(elements), splitHashes(offered)];
      for (const { locator, fingerprint, ...element } of found) {
        if (element.isShared !== (group === SHARED) || hashes.includes(shortHash(locator))) continue;
        const own = uniqueName(element.name, (one) => names.includes(one));
        this.#set([...groupPath(group), 'elements', own, 'locator'], locator);
        this.#set([...groupPath(group), 'elements', own, 'fingerprint'], fingerprint);
        names.push(own);
        hashes.push(shortHash(locator));
        report.added.push(`${group}.${own}`);
        if (element.isShared) this.#sharedSeen.add(`${group}.${own}`);
      }
      if (hashes.length > 0) this.#put([...groupPath(group), 'offered'], hashes.join(''));
    }
    const { change } = this;
    this.#mapping = parseMapping(change.path, change.after);
    return { ...report, nameless };
  }

  #located(locator: Locator | string, depth = 0): Located {
    const { within, ...own } =
      typeof locator === 'string' ? (elementsOf(this.#mapping).get(locator)?.locator ?? {}) : locator;
    return { locator: own, within: within && depth < 10 ? this.#located(within, depth + 1) : undefined };
  }

  /** Sets a value on one line, and keeps the comments of the old value. */
  #set(path: string[], value: object): void {
    const old = this.#document.getIn(path, true);
    const comments = isCollection(old) && { comment: old.comment, commentBefore: old.commentBefore };
    this.#put(path, Object.assign(inlineNode(this.#document, value), comments));
  }

  /** Sets a value. YAML reads a key such as `404` as a number, so the existing key is looked up as one. */
  #put(path: string[], value: unknown): void {
    const keys: unknown[] = [];
    for (const key of path)
      keys.push(/^\d+$/.test(key) && this.#document.hasIn([...keys, Number(key)]) ? Number(key) : key);
    this.#document.setIn(keys, value);
  }
}
