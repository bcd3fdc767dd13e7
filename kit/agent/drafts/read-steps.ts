import { resolve } from 'node:path';
import { isMap, isSeq, parseDocument, stringify } from 'yaml';
import { z } from 'zod';
import { messageOf } from '../../common/index.ts';
import { chainOf, type Mapping, mapTexts, parseStep, resolveStep, type Scope, YamlFile } from '../../flow/index.ts';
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

/** Parses the model's steps by the rules of a flow. If one has a mistake, all are refused. */
export function readSteps(
  yaml: string,
  stepContext: StepContext,
  browser: RestrictedBrowser,
  conceal: (text: string) => string,
): RecordedStep[] {
  try {
    const file: YamlFile = new YamlFile(resolve('steps'), yaml);
    return file.read(stepList).map((value, index) => {
      const written = withoutOrigin(mapTexts(value, conceal) as StepYaml, browser.baseUrl);
      const parsed = parseStep(file, written, [index]);
      if (parsed.verb === 'include') file.fail([index], 'a flow cannot be included here.');
      const found = resolveStep(parsed, [index], {
        file,
        scope: stepContext.scope,
        mapping: () => stepContext.mapping,
      });
      const step = { ...found, place: { ...found.place, file: stepContext.file } };
      const usesCss = chainOf(step.target).some(({ name, locator }) => !name && locator.css);
      const problem = usesCss
        ? 'use a role, label, placeholder, text or test id.'
        : whyRefused(step, browser, stepContext.files);
      if (problem) file.fail([index], problem);
      return { step, written };
    });
  } catch (error) {
    throw new ToolError(`No step ran. ${messageOf(error)}`);
  }
}

/** Turns URLs of the app into paths, since the next run's stack may have another port. */
function withoutOrigin(written: StepYaml, baseUrl: string): StepYaml {
  const { origin } = new URL(baseUrl);
  return mapTexts(written, (text, [key]) => {
    if (!/^(goTo|expectUrl|expectResponse)$/.test(String(key))) return text;
    return text === origin ? '/' : text.replace(`${origin}/`, '/');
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
