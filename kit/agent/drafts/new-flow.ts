import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Document, visit } from 'yaml';
import {
  DEFAULT_VIEWPORT,
  FORMAT_VERSION,
  type LoadedFlow,
  MAPPING_NAME,
  readMapping,
  STYLE,
  saveFiles,
  UNVERIFIED,
  uniqueName,
  writtenPath,
} from '../../flow/index.ts';
import type { RestrictedBrowser } from '../browser/restricted-browser.ts';
import { describeDropped, StepRecorder, ToolError } from '../browser/step-recorder.ts';
import { type Draft, failureOf, loadUnsaved, type Saved, type SaveRequest } from './draft.ts';
import { Proof } from './proof.ts';
import type { StepContext } from './read-steps.ts';

export interface NewFlowOptions {
  /** The folder in which the flow is saved, in a file named after the flow. All paths here are absolute. */
  folder: string;
  /** The file to save to instead. It must not exist. */
  file?: string;
  /** The mapping's file. The default is mapping.yml in the folder, if that exists. */
  mapping?: string;
  workflow?: string;
  /** A flow that the new flow includes as its first step. */
  login?: LoadedFlow;
  /** The names of the environment variables that the model may type without seeing them. */
  secrets?: string[];
  /** The files that the model may upload. */
  files?: string[];
  /** With `false`, the flow is saved without a clean replay. */
  verify?: boolean;
}

export class NewFlow implements Draft {
  readonly recorder: StepRecorder;
  readonly stepContext: StepContext;
  readonly secrets: string[];
  readonly whyExhausted = undefined;
  saved: Saved | undefined;
  readonly #options: NewFlowOptions;
  #savedText: string | undefined;

  constructor(browser: RestrictedBrowser, options: NewFlowOptions) {
    const { folder, file, login, secrets = [], files = [] } = options;
    const path = options.mapping ?? join(folder, MAPPING_NAME);
    const mapping = options.mapping || existsSync(path) ? readMapping(path) : undefined;
    this.#options = options;
    this.secrets = [...new Set([...secrets, ...(login?.secrets ?? []), ...browser.secrets])];
    const scope = new Map(secrets.map((name) => [name, [{ kind: 'secret', name } as const]]));
    this.stepContext = { file: file ?? join(folder, 'new.flow.yml'), scope, mapping, files };
    const contextOptions = {
      title: 'soundstage agent',
      secrets: this.secrets,
      viewport: mapping?.viewport ?? DEFAULT_VIEWPORT,
    };
    this.recorder = new StepRecorder(browser, contextOptions, login?.steps ?? []);
  }

  whyNot(): undefined {}

  keep(count: number): Promise<void> {
    return this.recorder.startOver(
      this.recorder.recorded.slice(0, Math.max(count, this.#options.login?.steps.length ?? 0)),
    );
  }

  async save({ name = 'A new flow' }: SaveRequest): Promise<string> {
    const { recorder } = this;
    const isVerified = this.#options.verify !== false;
    const proof = new Proof(recorder);
    proof.needChecks(isVerified);
    const file = this.saved?.file ?? this.#options.file ?? freeFile(this.#options.folder, name);
    const text = this.#text(name);
    const flow = loadUnsaved(file, new Map([[file, text]]));

    const message = isVerified ? await this.#verify(flow, proof) : 'Saved, marked as unverified.';
    saveFiles([{ path: file, before: this.#savedText, after: text }]);
    this.#savedText = text;
    this.saved = { file, name, isVerified };
    return message;
  }

  async #verify(flow: LoadedFlow, proof: Proof): Promise<string> {
    await this.#needPass(flow, 'The clean replay');
    const shown = await proof.run(flow);
    // Without a reset, the proof's replay may have failed only because of what the runs before it left behind.
    if (!this.recorder.browser.app.isReset && proof.hasWritten) await this.#needPass(flow, 'A further replay');
    return `Saved. Its clean replay passed. ${shown}`;
  }

  async #needPass(flow: LoadedFlow, replay: string): Promise<void> {
    const failure = failureOf(await this.recorder.replay(flow));
    if (!failure) return;
    const dropped = describeDropped(this.recorder.recorded.slice(failure.index));
    await this.keep(failure.index);
    const leftovers = this.recorder.browser.app.isReset
      ? ''
      : 'The app is not reset, so it has the data of earlier runs. ';
    throw new ToolError(`Nothing is saved. ${replay} failed at ${failure.message}\n${leftovers}${dropped}`);
  }

  #text(name: string): string {
    const { folder, workflow, login, secrets = [], verify } = this.#options;
    const fromFlow = (path: string): string => writtenPath(this.stepContext.file, path);
    const mapping = this.stepContext.mapping?.file.path;
    const own = this.recorder.recorded.flatMap(({ written }) => written ?? []);
    const used = secrets.filter((secret) => JSON.stringify(own).includes(`\${${secret}}`));
    const document = new Document(
      {
        version: FORMAT_VERSION,
        name,
        workflow,
        mapping: mapping && mapping !== join(folder, MAPPING_NAME) ? fromFlow(mapping) : undefined,
        tags: verify === false ? [UNVERIFIED] : undefined,
        secrets: used.length > 0 ? used : undefined,
        steps: [...(login ? [{ include: fromFlow(login.file) }] : []), ...own],
      },
      { aliasDuplicateObjects: false },
    );
    // The layout is the one that people use: a step is a block, and its locator is on one line.
    visit(document, {
      Collection(_, node, parents) {
        node.flow = parents.length > 4 || (parents.length === 3 && node !== document.get('steps'));
      },
    });
    return document.toString(STYLE);
  }
}

function freeFile(folder: string, name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['flow'];
  const stem = [...words.join('-')].slice(0, 50).join('');
  const fileFor = (one: string): string => join(folder, `${one}.flow.yml`);
  return fileFor(uniqueName(stem, (one) => existsSync(fileFor(one))));
}
