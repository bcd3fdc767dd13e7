import type { Page } from '@playwright/test';
import { ignoreError } from '../../common/index.ts';

const MOST_NOTICES = 5;

/** Records events that an outline cannot show, such as dialogs. The returned function gives the new ones. */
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
  // A flow uses a single page and could never close a second one, so a new tab is closed at once.
  page.context().on('page', (popup) => {
    note(`A flow has one tab, so use goTo to see this. The page opened ${popup.url()} in a new tab`);
    void popup.close().catch(ignoreError('closing a new tab'));
  });
  return () => {
    const fresh = [...notices];
    notices.clear();
    return fresh;
  };
}
