import { basename } from 'node:path';
import { messageOf, oneLine } from '../../common/index.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { Media } from '../evidence/report.ts';
import type { Verification } from '../verify/correction.ts';
import { renderComment } from './comment.ts';
import { commit } from './commit.ts';
import { findPullRequest, putComment } from './pull-request.ts';
import { tagOf, uploadMedia } from './release.ts';

interface VerifiedFlow {
  result: Verification;
  evidence: Evidence;
}

/** Commits `files`, and reports on the current branch's pull request. It returns sentences for the user. */
export async function publish(verified: VerifiedFlow[], files: string[], cwd: string): Promise<string[]> {
  const { hash, sentences } = await commit(files, commitMessage(verified), cwd);
  if (verified.length === 0) return sentences;
  const remarks = hash ? [`The verified flows are in commit ${hash}, which this run did not push.`] : [];
  try {
    const pull = await findPullRequest(cwd);
    let media = new Map<Evidence, Media>();
    try {
      const all = verified.map(({ evidence }) => evidence);
      media = await uploadMedia(all, pull);
      if (media.size > 0) {
        const where = `The media are in the draft release ${tagOf(pull)}, which only people with push access can see.`;
        remarks.push(where);
        sentences.push(where);
      }
    } catch (error) {
      remarks.push('The media could not be uploaded.');
      sentences.push(`The media were not uploaded: ${messageOf(error)}.`);
    }
    const reported = verified.map(({ result, evidence }) => ({
      result: { ...result, notes: result.notes.filter((note) => note !== evidence.locationNote) },
      media: media.get(evidence),
    }));
    await putComment(pull, renderComment(reported, remarks), cwd);
    return [...sentences, `${pull.comment ? 'Updated the' : 'Posted a'} comment on ${pull.url}.`];
  } catch (error) {
    return [...sentences, `No comment was posted: ${messageOf(error)}.`];
  }
}

/** Returns the commit message. It has no text from pages, since GitHub would act on a mention or "fixes #1" in it. */
function commitMessage(verified: VerifiedFlow[]): string {
  const lines = verified.flatMap(({ result: { verdict, flow, corrections } }) => {
    const ids = corrections.filter(({ isApplied }) => isApplied).map(({ kind, id }) => `${kind} ${id}`);
    return verdict === 'FAIL'
      ? []
      : `${verdict}: ${oneLine(basename(flow.file))}${ids.length > 0 ? ` (${ids.join(', ')})` : ''}`;
  });
  return `Save verified flows\n\n${lines.join('\n')}\n`;
}
