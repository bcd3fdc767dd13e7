import { appendFileSync, statSync } from 'node:fs';
import type { Triage } from '../findings.ts';
import { renderMarkdown, SUMMARY_BYTES } from './markdown.ts';

/** Adds the triage to GitHub's job summary, if there is one. A failure to do so is only noted: the verdict stands. */
export function appendJobSummary(triage: Triage, path = process.env.GITHUB_STEP_SUMMARY): void {
  if (!path) return;
  try {
    const used = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const gap = used > 0 ? '\n' : '';
    const markdown = renderMarkdown(triage, SUMMARY_BYTES - used - gap.length);
    if (markdown) appendFileSync(path, gap + markdown);
  } catch (error) {
    process.stderr.write(`Cannot write the job summary: ${(error as Error).message}. Check GITHUB_STEP_SUMMARY.\n`);
  }
}
