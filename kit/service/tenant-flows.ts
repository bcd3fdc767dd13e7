import { copyFileSync, mkdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isScalar } from 'yaml';
import { type RestrictedBrowser, whyRefused } from '../agent/index.ts';
import { messageOf, shortPath } from '../common/index.ts';
import {
  describePlace,
  flowFile,
  type LoadedFlow,
  loadFlow,
  MAPPING_NAME,
  parseStep,
  type Step,
  writtenPath,
  YamlFile,
} from '../flow/index.ts';
import { ApiError } from './api-error.ts';
import type { ProjectFlow, ProjectFlows } from './project-flows.ts';
import { whySecretRefused } from './sessions/secret-guard.ts';

export interface FlowRules extends Pick<RestrictedBrowser, 'baseUrl' | 'allowlist'> {
  /** The names of the secrets that a flow may type. */
  secrets: string[];
  /** The file of the mapping that flows use unless they name another. */
  mapping?: string;
  /** The files that a flow may upload. */
  files: string[];
  /** The flow that runs before each session. */
  login?: LoadedFlow;
  /** The workflow of the server's stack, if it has one. */
  workflow?: string;
  project: ProjectFlows;
  /** Whether the project's flows run as they are written. Otherwise the rules for a tenant's flow hold for them too. */
  trustsProject: boolean;
}

type Path = (string | number)[];

/**
 * Reads the flows that tenants replay. A tenant's own steps cannot run a command, read the environment or leave the
 * allowed origins, and the only files that they can name are those that the server offers.
 */
export class TenantFlows {
  /** The folder that flows are treated as lying in. It holds the server's mapping, if there is one. */
  readonly folder: string;
  readonly rules: FlowRules;

  constructor(folder: string, rules: FlowRules) {
    this.folder = folder;
    this.rules = rules;
    mkdirSync(folder);
    if (rules.mapping) copyFileSync(rules.mapping, join(folder, MAPPING_NAME));
  }

  /** Checks and loads a tenant's flow. Its name is empty unless the text gives one. */
  load(text: string): LoadedFlow {
    const path = join(this.folder, 'test-case.flow.yml');
    try {
      const file = new YamlFile(path, text);
      const { name = '', secrets } = file.read(flowFile);
      const unknown = secrets.find((secret) => !this.rules.secrets.includes(secret));
      if (unknown) file.fail(['secrets'], `the server was not started with --secret ${unknown}.`);
      const flow = this.#withoutLogin(loadFlow(path, { edited: new Map([[path, this.#withOfferedFiles(file)]]) }));
      const problem = this.#whyNot(flow, (step) => step.source.file === path || !this.rules.trustsProject);
      if (problem) throw new Error(problem);
      return { ...flow, name };
    } catch (error) {
      const message = messageOf(error).replaceAll(`${shortPath(path)}:`, 'The flow, line ');
      throw new ApiError(400, 'invalid_flow', message.replaceAll(shortPath(this.folder), '.'));
    }
  }

  /** Returns a flow of the project as it is to be replayed, or the reason why this server cannot replay it. */
  ofProject({ loaded }: ProjectFlow): LoadedFlow | string {
    const { workflow, trustsProject } = this.rules;
    if (typeof loaded === 'string') return loaded;
    if (workflow && loaded.workflow && loaded.workflow !== workflow)
      return `It is for the workflow ${loaded.workflow}, and this server runs ${workflow}.`;
    const flow = this.#withoutLogin(loaded);
    const problem = trustsProject ? undefined : this.#whyNot(flow, () => true);
    return problem ? `${problem} To let tenants run it as it is, start the server with --flows.` : flow;
  }

  #whyNot(flow: LoadedFlow, isLimited: (step: Step) => boolean): string | undefined {
    const { secrets, login, files, trustsProject } = this.rules;
    const unknown = flow.secrets.find((name) => !secrets.includes(name) && !login?.secrets.includes(name));
    if (unknown && !trustsProject) return `The server was not started with --secret ${unknown}.`;
    for (const step of flow.steps.filter(isLimited)) {
      const problem = whyRefused(step, this.rules, files) ?? whySecretRefused(step);
      if (problem) return `${describePlace(step.place)}: ${problem}`;
    }
    return undefined;
  }

  /** `agent --login` includes the login flow as the first step. The server has already run it by then. */
  #withoutLogin(flow: LoadedFlow): LoadedFlow {
    const first = this.rules.login?.steps ?? [];
    const gist = (step: Step | undefined): string => JSON.stringify([step?.source, step?.title]);
    const isIncluded = first.every((step, index) => gist(step) === gist(flow.steps[index]));
    return isIncluded ? { ...flow, steps: flow.steps.slice(first.length) } : flow;
  }

  /**
   * Returns the flow's text with each path replaced by that of the offered file which it means. A path that means
   * none is refused, before loading would read it.
   */
  #withOfferedFiles(file: YamlFile): string {
    const { mapping, steps } = file.read(flowFile);
    const { login, files, project } = this.rules;
    const named: [Path, string[], string][] = [];
    const flows = (): LoadedFlow[] =>
      [login, ...project.list().map(({ loaded }) => loaded)].filter((flow) => typeof flow === 'object');
    if (mapping) {
      const mappings = [this.rules.mapping, ...flows().map((flow) => flow.mapping?.file.path)];
      const problem = "a mapping cannot be named here, except the server's --mapping or one of the project's flows.";
      named.push([['mapping'], mappings.filter((path) => path !== undefined), problem]);
    }
    for (const [index, written] of steps.entries()) {
      const step = parseStep(file, written, ['steps', index]);
      if (step.verb === 'upload')
        named.push([['steps', index, 'file'], files, 'that file was not given for uploading, with --file.']);
      if (step.verb !== 'include') continue;
      // Steps before an included flow, or its variables, could steer where it types its secrets.
      const parts = flows().flatMap((flow) => flow.steps.map(({ source }) => source.file));
      const problem =
        "that flow cannot be included here. Only the first step can include one, without variables: the server's --login, or one of the project's flows.";
      named.push([['steps', index, 'include'], index === 0 && !step.with ? parts : [], problem]);
    }

    const edits = named.map(([at, offered, problem]) => {
      const node = file.document.getIn(at, true);
      const found = isScalar(node) ? meantBy(String(node.value), offered) : undefined;
      if (!isScalar(node) || !node.range || !found) return file.fail(at, problem);
      return { range: node.range, path: JSON.stringify(writtenPath(file.path, found)) };
    });
    return edits
      .sort((a, b) => b.range[0] - a.range[0])
      .reduce((text, { range: [start, end], path }) => text.slice(0, start) + path + text.slice(end), file.text);
  }
}

/** A flow is posted without its folder, so a path means the offered file that ends in it, and the least deep of several. */
function meantBy(written: string, offered: string[]): string | undefined {
  const tail = `/${posix.normalize(written).replace(/^(\.\.\/|\/)+/, '')}`;
  return offered.filter((path) => path.replaceAll('\\', '/').endsWith(tail)).sort((a, b) => a.length - b.length)[0];
}
