import type { Page } from '@playwright/test';
import { ignoreError } from '../../common/index.ts';

export interface Dialogs {
  /** The answer to the browser's own dialogs from now on. Without one, they are dismissed. */
  answer?: 'accept' | 'dismiss' | undefined;
  /** The last question that was dismissed because there was no answer. */
  unanswered?: string;
}

export function answerDialogs(page: Page): Dialogs {
  const dialogs: Dialogs = {};
  page.context().on('dialog', (dialog) => {
    const isQuestion = dialog.type() === 'confirm' || dialog.type() === 'prompt';
    if (isQuestion && !dialogs.answer) dialogs.unanswered = dialog.message();
    const isAccepted = dialogs.answer === 'accept' || dialog.type() === 'beforeunload';
    // The page may have closed, or the test's own listener may have answered.
    (isAccepted ? dialog.accept() : dialog.dismiss()).catch(ignoreError('answering a dialog'));
  });
  return dialogs;
}
