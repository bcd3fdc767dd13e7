import { z } from 'zod';
import { ghJson, run } from './programs.ts';

/** This invisible line starts the comment, so that a later run can find and update it. */
export const MARKER = '<!-- soundstage flow verify -->';

const VIEW = z.object({
  number: z.int(),
  url: z.url(),
  state: z.string(),
  comments: z.array(z.object({ body: z.string(), url: z.string(), viewerDidAuthor: z.boolean() })),
});

export interface PullRequest {
  number: number;
  url: string;
  host: string;
  /** The `owner/name` of the repository that the pull request targets. */
  repository: string;
  /** The id of the comment that this account posted in an earlier run. */
  comment?: string;
}

/** Returns the open pull request of the current branch. */
export async function findPullRequest(cwd: string): Promise<PullRequest> {
  // `gh pr view` fetches all comments. It also says which are ours with an app's token, which has no user name.
  const { number, url, state, comments } = await ghJson(['pr', 'view'], VIEW, cwd);
  if (state !== 'OPEN') throw new Error(`the pull request ${url} is ${state.toLowerCase()}`);
  const { host, pathname } = new URL(url);
  const own = comments.filter(({ body, viewerDidAuthor }) => viewerDidAuthor && body.startsWith(MARKER)).at(-1);
  const comment = own?.url.match(/#issuecomment-(\d+)$/)?.[1];
  return { number, url, host, repository: pathname.split('/').slice(1, 3).join('/'), comment };
}

export async function putComment(pull: PullRequest, body: string, cwd: string): Promise<void> {
  const [method, path] = pull.comment ? ['PATCH', `comments/${pull.comment}`] : ['POST', `${pull.number}/comments`];
  const args = ['api', `repos/${pull.repository}/issues/${path}`, '--hostname', pull.host, '--method', method];
  await run('gh', [...args, '--input', '-'], cwd, JSON.stringify({ body }));
}
