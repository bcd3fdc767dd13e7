import type { TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { CORES_PER_TEST } from './machine.ts';

const STARTING_STEP = /^(Fixture "start the stack"|Launch browser)$/;
/** No step shows the start of a worker's process. */
const WORKER_START_SECONDS = 1;
/** A start that takes longer has pulled or built images, which a further stack need not do again. */
const LONGEST_START_SECONDS = 30;

/**
 * Times tests with their resets and hooks, and apart from them the start of each worker's stack and browser. Its clock
 * slows down while more tests run than the cores can serve, so that a time does not depend on what ran beside it.
 */
export class Stopwatch {
  /** The seconds of each test that has ended as expected. */
  readonly tests = new Map<TestCase, number>();
  readonly #starts = new Map<number, { test: TestCase; seconds: number }>();
  readonly #running = new Map<TestResult, number>();
  readonly #steps = new Map<TestStep, number>();
  readonly #cores: number;
  #lastTick = performance.now();
  #seconds = 0;

  constructor(cores: number) {
    this.#cores = cores;
  }

  beginTest(result: TestResult): void {
    this.#running.set(result, this.#now());
  }

  beginStep(step: TestStep): void {
    if (STARTING_STEP.test(step.title)) this.#steps.set(step, this.#now());
  }

  endStep(test: TestCase, result: TestResult, step: TestStep): void {
    const [stepBegan, testBegan] = [this.#steps.get(step), this.#running.get(result)];
    if (stepBegan === undefined || testBegan === undefined) return;
    const seconds = this.#now() - stepBegan;
    this.#running.set(result, testBegan + seconds);
    const before = this.#starts.get(result.workerIndex)?.seconds ?? WORKER_START_SECONDS;
    this.#starts.set(result.workerIndex, { test, seconds: before + seconds });
  }

  endTest(test: TestCase, result: TestResult): void {
    const now = this.#now();
    const began = this.#running.get(result) ?? now;
    this.#running.delete(result);
    // Playwright also calls a test skipped that never ran because an earlier one failed.
    if (result.status === test.expectedStatus) this.tests.set(test, Math.max(0, now - began));
  }

  /** The start-up of each worker, with one of its tests. */
  startUps(): { test: TestCase; seconds: number }[] {
    return [...this.#starts.values()].map((one) => ({ ...one, seconds: Math.min(one.seconds, LONGEST_START_SECONDS) }));
  }

  #now(): number {
    const tick = performance.now();
    const speed = Math.min(1, Math.max(1, this.#cores / CORES_PER_TEST) / this.#running.size);
    this.#seconds += ((tick - this.#lastTick) / 1000) * speed;
    this.#lastTick = tick;
    return this.#seconds;
  }
}
