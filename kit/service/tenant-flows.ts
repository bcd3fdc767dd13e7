import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { type RestrictedBrowser, whyRefused } from '../agent/index.ts';
import { messageOf, shortPath } from '../common/index.ts';
import { flowFile, type LoadedFlow, loadFlow, MAPPING_NAME, parseStep, YamlFile } from '../flow/index.ts';
import { ApiError } from './api-error.ts';
import { whySecretRefused } from './sessions/secret-guard.ts';

export interface FlowRules extends Pick<RestrictedBrowser, 'baseUrl' | 'allowlist'> {
  /** The names of the secrets that a flow may type. */
  secrets: string[];
  /** The file of the mapping that all flows use. */
  mapping?: string;
}

/** Reads tenants' flows. None can run a command, read a file or the environment, or leave the allowed origins. */
export class TenantFlows {
  /** The folder that flows are treated as lying in. It holds the server's mapping, if there is one. */
  readonly folder: string;
  readonly #rules: FlowRules;

  constructor(folder: string, rules: FlowRules) {
    this.folder = folder;
    this.#rules = rules;
    mkdirSync(folder);
    if (rules.mapping) copyFileSync(rules.mapping, join(folder, MAPPING_NAME));
  }

  /** Checks and loads a flow. Its name is empty unless the text gives one. */
  load(text: string): LoadedFlow {
    const path = join(this.folder, 'test-case.flow.yml');
    try {
      const file = new YamlFile(path, text);
      const head = file.read(flowFile);
      this.#checkBeforeLoading(file, head);
      const flow = loadFlow(path, { edited: new Map([[path, text]]) });
      for (const step of flow.steps) {
        const problem = whyRefused(step, this.#rules) ?? whySecretRefused(step);
        if (problem) file.fail(step.source.path, problem);
      }
      return { ...flow, name: head.name ?? '' };
    } catch (error) {
      const message = messageOf(error).replaceAll(`${shortPath(path)}:`, 'The flow, line ');
      throw new ApiError(400, 'invalid_flow', message.replaceAll(shortPath(this.folder), '.'));
    }
  }

  /** Refuses a flow that names other files, before loading would read them. */
  #checkBeforeLoading(file: YamlFile, { mapping, secrets, steps }: z.output<typeof flowFile>): void {
    if (mapping) file.fail(['mapping'], "a mapping cannot be named here. Flows use that of the server's --mapping.");
    const unknown = secrets.find((name) => !this.#rules.secrets.includes(name));
    if (unknown) file.fail(['secrets'], `the server was not started with --secret ${unknown}.`);
    for (const [index, step] of steps.entries()) {
      if (parseStep(file, step, ['steps', index]).verb === 'include')
        file.fail(['steps', index], 'a flow cannot be included here. Write its steps in its place.');
    }
  }
}
