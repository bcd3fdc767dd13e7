import type { TestInfo } from '@playwright/test';
import { messageOf, plainError } from '../../common/index.ts';
import { type Binding, reset, runHook, seed } from '../hooks.ts';
import { isOn } from '../settings.ts';
import type { StackClient } from '../stack-client.ts';
import { attach, attachLogs, hasFailed } from './evidence.ts';

/** Runs one test on a clean stack, and leaves the stack whole for the next. */
export async function runTest(
  stack: StackClient,
  binding: Binding,
  testInfo: TestInfo,
  body: () => Promise<void>,
): Promise<void> {
  if (isOn('E2E_FRESH')) await stack.renewIfUsed().then(() => seed(stack, binding));
  failOn(await stack.recover());
  await stack.beginTest(testInfo.titlePath.slice(1).join(' › ') + (testInfo.retry ? ' (retry)' : ''));
  const begin = performance.now();
  let resetAt: number | undefined;
  let reported: string | undefined;
  try {
    await reset(stack, binding);
    resetAt = performance.now();
    stack.onCrash = (message) => {
      stack.onCrash = undefined;
      reported = message;
      // An uncaught error is how Playwright lets a fixture end the running test at once.
      setImmediate(() => failOn([message]));
    };
    await body();
  } finally {
    stack.onCrash = undefined;
    const end = performance.now();
    await stack.endTest({ reset: (resetAt ?? end) - begin, test: end - (resetAt ?? end) });
    const failed = resetAt === undefined || hasFailed(testInfo);
    if (failed && testInfo.status !== 'interrupted' && isOn('E2E_KEEP') && (await stack.keep())) {
      // Not the evidence hook: it needs the faults undone.
      await attachLogs(testInfo, stack);
    } else {
      const crashes = await stack.recover().catch((error) => [messageOf(error)]);
      if (failed || crashes.length > 0) await attachEvidence(stack, binding, testInfo);
      failOn(crashes.filter((crash) => crash !== reported));
    }
  }
}

async function attachEvidence(stack: StackClient, binding: Binding, testInfo: TestInfo): Promise<void> {
  try {
    await attachLogs(testInfo, stack);
    await runHook(binding, 'evidence', async () => {
      for (const attachment of (await binding.workflow.evidence?.(stack)) ?? []) await attach(testInfo, attachment);
    });
  } catch (error) {
    // The test's own failure is what matters, so this one is only noted.
    testInfo.annotations.push({ type: 'missing evidence', description: messageOf(error) });
  }
}

function failOn(crashes: string[]): void {
  if (crashes.length > 0) throw plainError(crashes.join('\n\n'));
}
