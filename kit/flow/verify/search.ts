import type { ElementHandle, Locator } from '@playwright/test';
import { Scan } from '../elements/scan.ts';
import { findsHidden, type Step, type Target } from '../format/flow.ts';
import type { Executor } from '../run/executor.ts';
import { locate } from '../run/locate.ts';

/** Finds one step's element in the page, and scans its surroundings. */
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

  locate(target = this.target, hiddenToo = findsHidden(this.step)): Locator {
    return locate(this.executor.page, target, this.fill, hiddenToo);
  }

  /** Returns the step's element if the page has exactly one, even if it is hidden or covered. */
  async element(): Promise<ElementHandle | undefined> {
    const handles = await this.locate(this.target, true).elementHandles();
    const shown = handles.length > 1 ? await this.locate().elementHandles() : handles;
    return shown.length === 1 ? shown[0] : undefined;
  }

  /** Scans the part of the page that the step's locator searches. Returns undefined if its `within` is not found. */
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
