import { dirname } from 'node:path';
import { junit, type TestEvent } from 'node:test/reporters';
import { recordOtherFailure } from '../other-failure.ts';

/** This reporter for `node --test` wraps Node's JUnit reporter, and also records the failures that it leaves out. */
export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  yield* junit(watched(events));
}

async function* watched(events: AsyncIterable<TestEvent>): AsyncGenerator<TestEvent, void> {
  const record = (reason: string): void =>
    recordOtherFailure(dirname(String(process.env.SOUNDSTAGE_JUNIT_FILE)), 'node', reason);
  let running = 0;
  for await (const event of events) {
    if (event.type === 'test:dequeue') running++;
    if (event.type === 'test:complete') running--;
    if (event.type === 'test:fail') {
      const { name, file, details } = event.data;
      const isHook = 'failureType' in details.error && details.error.failureType === 'hookFailed';
      if (isHook && (details.type === 'suite' || file?.endsWith(name)))
        record(`A hook of ${name} threw ${details.error.cause}`);
    }
    yield event;
  }
  if (running > 0) record('A test file ended before its tests had, as when process.exit() is called.');
}
