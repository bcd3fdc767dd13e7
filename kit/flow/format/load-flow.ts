import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { z } from 'zod';
import { plainError, shortPath } from '../../common/index.ts';
import { stemOf } from './find-flows.ts';
import { isAction, isCheck, isOptional, type LoadedFlow, needsBrowser, type Step } from './flow.ts';
import { flowFile } from './flow-schema.ts';
import { checkKeptFirst, namesKeptBy, withKept } from './kept-names.ts';
import { MAPPING_NAME, type Mapping, parseMapping } from './mapping.ts';
import { parseStep, partsAt, resolveStep } from './read-step.ts';
import { suggest } from './suggest.ts';
import type { Part, Scope } from './template.ts';
import { describePlace, readYaml, YamlFile } from './yaml-file.ts';

const MOST_STEPS = 1000;

export interface LoadOptions {
  /** These values replace those under `variables`. */
  variables?: Record<string, string>;
  /** These texts are used in place of the files at their paths. */
  edited?: ReadonlyMap<string, string>;
  /** Whether the flow may have no expectation, like one that only signs in. */
  isPart?: boolean;
  /** This skips fingerprints, which a replay does not need. They take most of the time of reading a mapping. */
  withoutFingerprints?: boolean;
}

interface Parsed {
  file: YamlFile;
  head: z.output<typeof flowFile>;
}

/** Reads a flow with all that it refers to, and throws for the first mistake in any of it. */
export function loadFlow(path: string, options: LoadOptions = {}): LoadedFlow {
  return new Loader(options).load(resolve(path));
}

/** Parsed mappings are cached, since flows share them and parsing one can take longer than running a flow. */
const mappings = new Map<string, Mapping>();

class Loader {
  readonly #options: LoadOptions;
  readonly #steps: Step[] = [];
  readonly #files = new Map<string, YamlFile>();
  readonly #secrets = new Set<string>();

  constructor(options: LoadOptions) {
    this.#options = options;
  }

  load(path: string): LoadedFlow {
    const parsed = this.#parse(path);
    const { head } = parsed;
    const given = new Map<string, Part[]>();
    for (const [name, text] of Object.entries(this.#options.variables ?? {})) {
      if (Object.hasOwn(head.variables, name)) given.set(name, [{ kind: 'value', text }]);
    }
    const mapping = this.#add(parsed, given, [path], () => undefined);
    if (!this.#options.isPart && !this.#steps.some(isCheck))
      parsed.file.fail(
        ['steps'],
        'this flow checks nothing. Add an expectation, such as expectVisible, or a checkpoint.',
      );
    checkResponses(this.#steps);
    return {
      file: path,
      name: head.name ?? stemOf(path),
      workflow: head.workflow,
      tags: head.tags,
      variables: Object.keys(head.variables),
      mapping: needsBrowser({ steps: this.#steps }) ? mapping() : undefined,
      secrets: [...this.#secrets],
      steps: this.#steps,
      files: this.#files,
    };
  }

  /** Adds a flow's steps, and returns a function that gives its mapping. `trail` lists the flows that include it. */
  #add(parsed: Parsed, given: Scope, trail: string[], inherited: () => Mapping | undefined): () => Mapping | undefined {
    const file: YamlFile = parsed.file;
    const { head } = parsed;
    let scope = scopeOf(parsed, given);
    for (const name of head.secrets) this.#secrets.add(name);
    const mappingPath = resolve(dirname(file.path), head.mapping ?? MAPPING_NAME);
    if (head.mapping && !existsSync(mappingPath)) file.fail(['mapping'], `there is no file ${shortPath(mappingPath)}.`);
    let own: Mapping | undefined;
    const mapping = existsSync(mappingPath) ? () => (own ??= this.#mapping(mappingPath)) : inherited;

    const steps = head.steps.map((value, index) => parseStep(file, value, ['steps', index]));
    for (const [index, step] of steps.entries()) {
      const path = ['steps', index];
      scope = withKept(scope, this.#steps.flatMap(namesKeptBy));
      checkKeptFirst(step, steps.slice(index + 1), scope, file, path);
      if (step.verb !== 'include') {
        const timeout = step.timeout ?? ('optional' in step && step.optional ? undefined : head.timeout);
        const quiet = head.quiet === undefined ? {} : { quiet: head.quiet };
        if (this.#steps.push(resolveStep({ ...quiet, ...step, timeout }, path, { file, scope, mapping })) > MOST_STEPS)
          file.fail(path, `a flow can have at most ${MOST_STEPS} steps, with those that it includes.`);
        continue;
      }
      const partPath = resolve(dirname(file.path), step.include);
      if (trail.includes(partPath)) file.fail(path, `${shortPath(partPath)} would include itself.`);
      if (!existsSync(partPath)) file.fail(path, `there is no file ${shortPath(partPath)}.`);
      const part = this.#parse(partPath);
      const known = Object.keys(part.head.variables);
      const values = Object.entries(step.with ?? {}).map(([name, text]): [string, Part[]] => {
        const at = [...path, 'with', name];
        if (!known.includes(name)) file.fail(at, `${step.include} has no variable "${name}".${suggest(name, known)}`);
        return [name, partsAt(text, scope, file, at)];
      });
      this.#add(part, new Map(values), [...trail, partPath], mapping);
    }
    return mapping;
  }

  #parse(path: string): Parsed {
    const file = new YamlFile(path, this.#options.edited?.get(path) ?? readYaml(path, 'flow'));
    this.#files.set(path, file);
    return { file, head: file.read(flowFile) };
  }

  #mapping(path: string): Mapping {
    const whole = this.#options.edited?.get(path) ?? readYaml(path, 'mapping');
    const text = this.#options.withoutFingerprints ? whole.replace(/^( +fingerprint: )\{.*\}$/gm, '$1{}') : whole;
    const known = mappings.get(path);
    const mapping = known?.file.text === text ? known : parseMapping(path, text);
    mappings.set(path, mapping);
    this.#files.set(path, mapping.file);
    return mapping;
  }
}

/** A variable can use the secrets, and the variables above it. */
function scopeOf({ file, head }: Parsed, given: Scope): Scope {
  const scope = new Map<string, readonly Part[]>(head.secrets.map((name) => [name, [{ kind: 'secret', name }]]));
  for (const [name, text] of Object.entries(head.variables)) {
    if (scope.has(name))
      file.fail(['variables', name], `"${name}" is a secret, and takes its value from the environment.`);
    scope.set(name, given.get(name) ?? partsAt(text, scope, file, ['variables', name]));
  }
  return scope;
}

function checkResponses(steps: Step[]): void {
  const first = steps.find((step) => step.verb === 'expectResponse' || (isAction(step) && !isOptional(step)));
  if (first?.verb === 'expectResponse')
    throw plainError(`${describePlace(first.place)}: expectResponse is about the action before it, and there is none.`);
}
