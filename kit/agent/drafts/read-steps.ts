import { resolve } from 'node:path';
import { isMap, isSeq, parseDocument, stringify } from 'yaml';
import { z } from 'zod';
import { messageOf } from '../../common/index.ts';
import {
  type Mapping,
  mapTexts,
  namesKeptBy,
  parseStep,
  resolveStep,
  type Scope,
  withKept,
  YamlFile,
} from '../../flow/index.ts';
import type { RestrictedBrowser } from '../browser/restricted-browser.ts';
import { type RecordedStep, type StepYaml, ToolError } from '../browser/step-recorder.ts';
import { whyRefused } from './allowed-steps.ts';

const MOST_STEPS = 20;
const stepList = z.array(z.unknown(), 'give a list of steps, each starting with "- ".').min(1).max(MOST_STEPS);

/** What the model's steps can refer to in the flow that will hold them. */
export interface StepContext {
  /** The flow's file. */
  file: string;
  scope: Scope;
  mapping?: Mapping;
  /** The files that a step may upload. */
  files: string[];
}

/** What reading steps needs of the session in which they will run. */
interface Session {
  browser: RestrictedBrowser;
  /** The steps that have run, whose kept values the new ones can use. */
  recorded: readonly RecordedStep[];
  conceal(text: string): string;
  withoutHandles(step: unknown): Promise<unknown>;
}

/** Parses the model's steps by the rules of a flow. If one has a mistake, all are refused. */
export async function readSteps(yaml: string, stepContext: StepContext, session: Session): Promise<RecordedStep[]> {
  const { browser, recorded, conceal } = session;
  const steps: RecordedStep[] = [];
  try {
    // YAML does not let a plain text start with "@", and a model may copy a handle with it.
    const file: YamlFile = new YamlFile(resolve('steps'), yaml.replace(/(?<=: +)@(?=((f\d+)?e|x)\d+ *([,}]|$))/gm, ''));
    for (const [index, value] of file.read(stepList).entries()) {
      const written = withoutOrigins(mapTexts(await session.withoutHandles(value), conceal) as StepYaml, browser);
      const parsed = parseStep(file, written, [index]);
      if (parsed.verb === 'include') file.fail([index], 'a flow cannot be included here.');
      const scope = withKept(
        stepContext.scope,
        [...recorded, ...steps].flatMap(({ step }) => namesKeptBy(step)),
      );
      const found = resolveStep(parsed, [index], { file, scope, mapping: () => stepContext.mapping });
      const step = { ...found, place: { ...found.place, file: stepContext.file } };
      const problem = whyRefused(step, browser, stepContext.files);
      if (problem) file.fail([index], problem);
      steps.push({ step, written });
    }
    return steps;
  } catch (error) {
    throw new ToolError(`No step ran. ${messageOf(error)}`);
  }
}

/** Turns URLs of the app into paths, and those of other services into `${url:service}`, since their ports change. */
function withoutOrigins(written: StepYaml, { baseUrl, allowlist }: RestrictedBrowser): StepYaml {
  const { origin } = new URL(baseUrl);
  return mapTexts(written, (text, [key]) => {
    if (!/^(goTo|openTab|switchTab|keepUrl|expectUrl|expectResponse|request|call)$/.test(String(key))) return text;
    return text.replace(/^([A-Z]+ +)?(https?:\/\/[^/?#]+)\/?/, (whole, method = '', own) => {
      const [service] = [...allowlist.services].find(([, url]) => url === own) ?? [];
      return own === origin ? `${method}/` : service ? `${method}\${url:${service}}/` : whole;
    });
  });
}

/** Turns the other shapes in which models send steps into a YAML list. Anything else is returned unchanged. */
export function unwrapSteps(steps: unknown): unknown {
  if (typeof steps !== 'string') return Array.isArray(steps) ? stringify(steps) : steps;
  const text = /^\s*```\w*\n(.*)```\s*$/s.exec(steps)?.[1] ?? steps;
  const document = parseDocument(text);
  if (document.errors.length > 0 || !isMap(document.contents)) return text;
  // The list is cut out as text, since parsing and printing it would turn 1.50 into 1.5.
  const list = document.get('steps', true);
  if (!isSeq(list)) return `- ${text.replaceAll('\n', '\n  ')}`;
  const [start = 0, end] = list.range ?? [];
  return text.slice(list.flow ? start : text.lastIndexOf('\n', start) + 1, end);
}
