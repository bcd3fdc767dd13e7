import type { Page } from '@playwright/test';

const MOST_NOTICES = 5;

/** Records events that an outline cannot show, such as dialogs. The returned function gives the new ones. */
export function watchNotices(page: Page): () => string[] {
  const notices = new Set<string>();
  const note = (text: string): void => void (notices.size < MOST_NOTICES && notices.add(text));
  page
    .context()
    .on('dialog', (dialog) =>
      note(
        dialog.type() === 'confirm' || dialog.type() === 'prompt'
          ? `The answer is no unless the action has dialog: accept. The browser asked "${dialog.message()}"`
          : `The browser said "${dialog.message()}"`,
      ),
    );
  page.context().on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    if (status >= (request.isNavigationRequest() ? 400 : 500))
      note(`${request.method()} ${response.url()} answered ${status}`);
  });
  return () => {
    const fresh = [...notices];
    notices.clear();
    return fresh;
  };
}
