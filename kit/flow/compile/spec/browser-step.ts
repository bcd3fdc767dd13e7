import { splitRequest } from '../../format/patterns.ts';
import { hasSecret, partsOf } from '../../format/template.ts';
import type { BrowserStep } from '../../run/browser-steps.ts';
import type { Expressions } from './expressions.ts';
import { call, quote } from './syntax.ts';

/** The statement for a step. `it` is the code of its element, and `timeout` that of its own time-out. */
export function browserStatement(step: BrowserStep, it: string, code: Expressions, timeout?: string): string {
  const { scope } = step;
  const text = (written = ''): string => code.text(written, scope);
  const wait = (name: string, ...args: string[]): string => `await ${call(name, args, { timeout })};`;
  switch (step.verb) {
    case 'goTo':
      return wait('page.goto', code.url(step.goTo, scope));
    case 'back':
      return wait('page.goBack');
    case 'reload':
      return wait('page.reload');
    case 'click':
    case 'hover':
    case 'check':
    case 'uncheck':
      return wait(`${it}.${step.verb}`);
    case 'doubleClick':
      return wait(`${it}.dblclick`);
    case 'fill':
      return hasSecret(partsOf(step.with, scope))
        ? wait(code.helper('fillSecret'), it, text(step.with))
        : wait(`${it}.fill`, text(step.with));
    case 'select':
      return wait(`${it}.selectOption`, text(step.option));
    case 'upload':
      return wait(`${it}.setInputFiles`, code.path(step.file, step));
    case 'press':
      return step.target ? wait(`${it}.press`, text(step.press)) : `await page.keyboard.press(${text(step.press)});`;
    case 'waitFor':
      return `await ${call(`${it}.waitFor`, [], { state: step.state === 'hidden' ? "'hidden'" : undefined, timeout })};`;
    case 'expectVisible':
      return wait(`expect(${it}).toBeVisible`);
    case 'expectHidden':
      return wait(`expect(${it}).toBeHidden`);
    case 'expectText':
      if (step.contains) return wait(`expect(${it}).toContainText`, text(step.contains));
      return wait(`expect(${it}).toHaveText`, step.matches ? code.textPattern(step.matches, scope) : text(step.equals));
    case 'expectValue':
      return wait(`expect(${it}).toHaveValue`, text(step.equals));
    case 'expectChecked':
      return `await ${call(`expect(${it}).toBeChecked`, [], { checked: step.equals ? undefined : 'false', timeout })};`;
    case 'expectCount':
      return wait(`expect(${it}).toHaveCount`, `${step.equals}`);
    case 'expectUrl':
      return wait('expect(page).toHaveURL', code.urlPattern(step.expectUrl, scope));
    case 'expectResponse': {
      const { method, url } = splitRequest(step.expectResponse);
      const options = { method: method && quote(method), timeout };
      return `expect(await ${call('requests.statusOf', [code.urlPattern(url, scope)], options)}).toBe(${step.status});`;
    }
  }
}
