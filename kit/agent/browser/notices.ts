import type { Page } from '@playwright/test';

const MOST_NOTICES = 5;

/** Notes what happens in a page and leaves no trace in its outline. The function gives what is new since its last call. */
export function watchNotices(page: Page): () => string[] {
  const notices = new Set<string>();
  const note = (text: string): void => void (notices.size < MOST_NOTICES && notices.add(text));
  page.on('dialog', (dialog) =>
    note(
      dialog.type() === 'confirm' || dialog.type() === 'prompt'
        ? `The answer is no unless the action has dialog: accept. The browser asked "${dialog.message()}"`
        : `The browser said "${dialog.message()}"`,
    ),
  );
  page.on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    if (status >= (request.isNavigationRequest() ? 400 : 500))
      note(`${request.method()} ${response.url()} answered ${status}`);
  });
  // A flow has one page, so nothing could ever close a second.
  page.context().on('page', (popup) => {
    note(`A flow has one tab, so use goTo to see this. The page opened ${popup.url()} in a new tab`);
    void popup.close().catch(() => {});
  });
  return () => {
    const fresh = [...notices];
    notices.clear();
    return fresh;
  };
}
