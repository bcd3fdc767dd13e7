import { isAction, isCheck, isOptional, type LoadedFlow, needsBrowser, type Step } from '../../format/flow.ts';
import { browserStatement } from './browser-step.ts';
import { checkStatement, skipStatements } from './checkpoint.ts';
import type { Expressions } from './expressions.ts';
import { block, call, number, quote } from './syntax.ts';
import { ownTimeout, type Timeouts, testTimeout } from './timeouts.ts';

/** The statements of the test. */
export function bodyOf(flow: LoadedFlow, code: Expressions, timeouts: Timeouts): string[] {
  const { steps } = flow;
  const request = needsBrowser(flow) ? 'page.request' : 'request';
  const mayCheckNothing = steps
    .filter(isCheck)
    .every((step) => step.verb === 'checkpoint' && skipStatements(step, code).length > 0);
  const watched = watchedActions(steps);
  const dialogs = dialogStatements(steps);
  const limit = testTimeout(steps);

  const lines: string[] = [];
  if (limit) lines.push(`test.setTimeout(${number(limit)});`);
  if (dialogs.size > 0) lines.push(`const dialogs = ${code.helper('answerDialogs')}(page);`);
  if (mayCheckNothing) lines.push('let hasChecked = false;');
  for (const step of steps) {
    const timeout = ownTimeout(step, timeouts);
    if (step.verb === 'checkpoint') {
      const skips = skipStatements(step, code);
      const inner = [...skips, checkStatement(step, request, code, timeout)];
      if (mayCheckNothing) inner.push('hasChecked = true;');
      lines.push(
        `await test.step(${quote(step.title)}, async (${skips.length > 0 ? 'step' : ''}) => ${block(inner)});`,
      );
      continue;
    }
    if (step === watched[0]) lines.push(`const requests = ${code.helper('watchRequests')}(page);`);
    else if (watched.includes(step)) lines.push('requests.forget();');
    const it = step.target ? code.element(step.target, step.scope, step.verb === 'upload') : '';
    const inner = [...(dialogs.get(step) ?? []), browserStatement(step, it, code, timeout)];
    if (isOptional(step)) lines.push(`if (await ${shows(step, it, code)}) ${block(inner)}`);
    else lines.push(...inner);
  }
  if (mayCheckNothing) lines.push(`test.skip(!hasChecked, 'Every checkpoint of the flow was skipped.');`);
  return lines;
}

function shows(step: Step, it: string, code: Expressions): string {
  return call(code.helper('shows'), [it], {
    state: step.verb === 'upload' ? "'attached'" : undefined,
    timeout: step.timeout ? number(step.timeout) : undefined,
  });
}

/** The actions that an `expectResponse` is about. */
function watchedActions(steps: Step[]): Step[] {
  return steps.flatMap((step, index) =>
    step.verb === 'expectResponse'
      ? (steps.slice(0, index).findLast((earlier) => isAction(earlier) && !isOptional(earlier)) ?? [])
      : [],
  );
}

/** An answer holds until the next action that is carried out, so it is set only where it may change. */
function dialogStatements(steps: Step[]): Map<Step, string[]> {
  const statements = new Map<Step, string[]>();
  let current: boolean | undefined = false;
  for (const step of steps.filter(isAction)) {
    const accept = 'dialog' in step && step.dialog === 'accept';
    if (accept === current) continue;
    statements.set(step, [`dialogs.accept = ${accept};`]);
    current = isOptional(step) ? undefined : accept;
  }
  return statements;
}
