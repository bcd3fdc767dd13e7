export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** Creates an element. Strings among its children become text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>>,
  ...children: (Node | string | false | null | undefined)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

export function badge(status: string, into: HTMLElement = element('span', {})): HTMLElement {
  // An unchanged status is not set again, since a screen reader would repeat it.
  if (into.dataset.status !== status) into.textContent = status.replace('_', ' ');
  into.dataset.status = status;
  return into;
}

export function showProblem(error?: unknown): void {
  byId('problem').textContent = error instanceof Error ? error.message : '';
}

/** Returns a listener that runs `work`, shows its error, and ignores further events until it has finished. */
export function action(work: () => Promise<unknown>): (event: Event) => Promise<void> {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    showProblem();
    await work().catch(showProblem);
    isBusy = false;
  };
}
