/** Returns advice for the model on one of Playwright's errors, in the terms of a flow. */
export function adviceFor(message: string): string | undefined {
  const count = /strict mode violation.* resolved to (\d+) elements/.exec(message)?.[1];
  if (count) return `It finds ${count} elements. Narrow it with a role, hasText or within.`;
  if (message.includes('did not find some options')) return 'It has no such option.';
  if (message.includes('intercepts pointer events')) return 'Something covers it, such as a dialog. Close that first.';
  if (/element\(s\) not found|waiting for (getBy|locator)/.test(message) && !message.includes('resolved to'))
    return 'Nothing has matched. Take its role and whole name from the outline. Under an iframe it needs within: { frame: NAME }, and on a slow page a timeout.';
  return undefined;
}
