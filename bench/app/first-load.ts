import { gzipSync } from 'node:zlib';
import { SESSION_COOKIE } from '@ainventory/contract';
import { type Browser, chromium } from '@playwright/test';
import { findBrowser } from '../../kit/stack/browser.ts';
import { timeUntilShown } from './browser.ts';
import { type Server, USER } from './server.ts';
import { percentile } from './statistics.ts';

const ROUNDS = 7;
/** Lighthouse slows a desktop's CPU by this much to stand for a mid-range phone. */
const SLOWDOWN = 4;

/** Opens the dashboard with nothing cached or stored. Returns the time from the navigation, and the scripts by then. */
async function openAnew(browser: Browser, origin: string, rate: number): Promise<{ ms: number; scripts: Buffer[] }> {
  const context = await browser.newContext({ serviceWorkers: 'block', viewport: { width: 412, height: 839 } });
  try {
    await context.addCookies([{ name: SESSION_COOKIE, value: USER.sessionToken, url: origin }]);
    const page = await context.newPage();
    await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate });
    const scripts: (() => Promise<Buffer>)[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(() => response.body()));
    await page.goto(origin, { waitUntil: 'commit' });
    await timeUntilShown(page, '', '.figure', 'Items');
    const ms = await page.evaluate<number>('performance.now()');
    return { ms, scripts: await Promise.all(scripts.map((read) => read())) };
  } finally {
    await context.close();
  }
}

export async function measureFirstLoad({ origin }: Server): Promise<Record<string, number>> {
  const browser = await chromium.launch({ executablePath: findBrowser(true)?.executablePath });
  async function medianAt(rate: number): Promise<number> {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) times.push((await openAnew(browser, origin, rate)).ms);
    return percentile(times, 0.5);
  }
  try {
    const { scripts } = await openAnew(browser, origin, 1);
    const kilobytes = (files: Buffer[]): number => Buffer.concat(files).length / 1000;
    return {
      'Script of the first screen (kB)': kilobytes(scripts),
      'The same, gzipped (kB)': kilobytes(scripts.map((script) => gzipSync(script))),
      'First load, median (ms)': await medianAt(1),
      [`The same with the CPU slowed ${SLOWDOWN} times (ms)`]: await medianAt(SLOWDOWN),
    };
  } finally {
    await browser.close();
  }
}
