import { chromium } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../stack/browser.ts';
import { Tabs } from './tabs.ts';

test('a click that closes its pop-up passes, and one in a pop-up that was closed already fails', async () => {
  const browser = await chromium.launch({ executablePath: findBrowser(true).executablePath });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext()).newPage();
  const tabs = new Tabs(page);
  await tabs.open('about:blank');
  const popUp = tabs.page;
  // The tab is closed while its dialog still holds up the click.
  popUp.on('dialog', () => void popUp.close());
  await popUp.setContent('<button onmousedown="alert()">Allow</button>');
  const click = () => tabs.act(() => popUp.getByText('Allow').click());

  await expect(click()).resolves.toBeUndefined();
  await expect(click()).rejects.toThrow('has been closed');
});
