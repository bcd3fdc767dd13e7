import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Document, parse } from 'yaml';
import { z } from 'zod';
import { locator } from '../format/locator.ts';
import { type StoredFingerprint, storedFingerprint } from '../format/mapping.ts';
import type { FileChange } from '../format/save.ts';
import { FORMAT_VERSION, keys, oneOf, text, version } from '../format/shapes.ts';
import { inlineNode, STYLE } from '../format/write-yaml.ts';
import { readYaml, YamlFile } from '../format/yaml-file.ts';

const MEMORY_NAME = 'flow-memory.yml';
const BLANK = `# Written by soundstage flow verify. Commit it. To take back a decision, delete its line.\nversion: ${FORMAT_VERSION}\n`;

const decision = keys({
  decision: oneOf('decision', ['accepted', 'rejected']),
  summary: text,
  /** A repair also has the page and locator that broke, and the locator that replaced it. */
  broken: text.optional(),
  locator: locator.optional(),
});

const memoryFile = keys({
  version,
  corrections: z.record(z.string(), decision).nullish(),
  fingerprints: z.record(z.string(), z.record(z.string(), storedFingerprint)).nullish(),
});

export type Decision = z.output<typeof decision>;

/** The file flow-memory.yml, which holds the decisions and fingerprints for the flows of one folder. */
export class FlowMemory {
  readonly path: string;
  readonly #flow: string;
  readonly #before: string | undefined;
  readonly #document: Document;
  readonly #content: z.output<typeof memoryFile>;

  constructor(flowFile: string) {
    this.path = join(dirname(flowFile), MEMORY_NAME);
    this.#flow = basename(flowFile);
    this.#before = existsSync(this.path) ? readYaml(this.path, 'memory') : undefined;
    const file = new YamlFile(this.path, this.#before ?? BLANK);
    this.#content = file.read(memoryFile);
    this.#document = file.document;
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  get repairs(): Decision[] {
    return Object.values(this.#content.corrections ?? {}).filter(({ broken }) => broken);
  }

  isRejected(id: string): boolean {
    return this.#content.corrections?.[id]?.decision === 'rejected';
  }

  acceptedFor(broken: string): Decision['locator'] {
    return this.repairs.findLast((one) => one.decision === 'accepted' && one.broken === broken)?.locator;
  }

  /** Returns the fingerprint of an element that the flow locates itself, and not through the mapping. */
  fingerprintOf(key: string): StoredFingerprint | undefined {
    return this.#content.fingerprints?.[this.#flow]?.[key];
  }

  decide(id: string, entry: Decision): void {
    this.#set('corrections', id, inlineNode(this.#document, entry));
  }

  learn(fingerprints: Map<string, StoredFingerprint>): void {
    const lines = [...fingerprints].map(([key, one]) => [key, inlineNode(this.#document, one)] as const);
    if (lines.length > 0) this.#set('fingerprints', this.#flow, this.#document.createNode(new Map(lines)));
    else if (this.#content.fingerprints?.[this.#flow]) this.#document.deleteIn(['fingerprints', this.#flow]);
  }

  /** The change to save. There is none if the content is the same, even if a formatter has laid the file out anew. */
  get changes(): FileChange[] {
    const after = this.#document.toString(STYLE);
    return isDeepStrictEqual(parse(after), parse(this.#before ?? BLANK))
      ? []
      : [{ path: this.path, before: this.#before, after }];
  }

  #set(section: string, key: string, node: unknown): void {
    // A section has no value once a user has deleted its last line, and `setIn` would fail on it.
    if (!this.#document.get(section)) this.#document.delete(section);
    this.#document.setIn([section, key], node);
  }
}
