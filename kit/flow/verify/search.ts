import type { ElementHandle, Locator } from '@playwright/test';
import { Scan } from '../elements/scan.ts';
import type { Step, Target } from '../format/flow.ts';
import type { Executor } from '../run/executor.ts';
import { locate } from '../run/locate.ts';

/** Looks at the page on behalf of one step. */
export class ElementSearch {
  readonly executor: Executor;
  readonly step: Step;
  readonly target: Target;

  constructor(executor: Executor, step: Step, target: Target) {
    this.executor = executor;
    this.step = step;
    this.target = target;
  }

  readonly fill = (template: string): string => this.executor.values.text(template, this.step.scope);

  locate(target = this.target, hiddenToo = this.step.verb === 'upload'): Locator {
    return locate(this.executor.page, target, this.fill, hiddenToo);
  }

  /** The step's element, if the page has just one, even if it is hidden or covered. */
  async element(): Promise<ElementHandle | undefined> {
    const handles = await this.locate(this.target, true).elementHandles();
    const shown = handles.length > 1 ? await this.locate().elementHandles() : handles;
    return shown.length === 1 ? shown[0] : undefined;
  }

  /** What the step's locator chooses from. Nothing, if what it should lie within is not there. */
  async scanScope(subject?: ElementHandle): Promise<Scan | undefined> {
    const { within } = this.target;
    if (!within) return this.scanPage(subject);
    const scope = this.locate(within, false);
    const [handle, second] = await scope.elementHandles();
    const isFrame = within.locator.frame !== undefined;
    const frame = second ? undefined : await (isFrame ? handle?.contentFrame() : handle?.ownerFrame());
    return frame
      ? Scan.of(frame, this.executor.values.redact, { subject, within: isFrame ? undefined : scope })
      : undefined;
  }

  async scanPage(subject?: ElementHandle): Promise<Scan> {
    const frame = this.executor.page.mainFrame();
    const isHere = (await subject?.ownerFrame()) === frame;
    return Scan.of(frame, this.executor.values.redact, { subject: isHere ? subject : undefined });
  }
}
