import { copyFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { messageOf, temporaryPath } from '../../common/index.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { Media } from '../evidence/report.ts';
import { uniqueName } from '../map/names.ts';
import { ghJson, run } from './programs.ts';
import type { PullRequest } from './pull-request.ts';

const VIEW = z.object({ isDraft: z.boolean(), assets: z.array(z.object({ name: z.string(), url: z.url() })) });

export const tagOf = ({ number }: PullRequest): string => `soundstage-pr-${number}`;

/** Uploads each flow's recordings and last screenshot to the pull request's draft release, and returns their URLs. */
export async function uploadMedia(all: Evidence[], pull: PullRequest): Promise<Map<Evidence, Media>> {
  const folder = mkdtempSync(join(tmpdir(), 'soundstage-media-'));
  const removeFolder = temporaryPath(folder);
  try {
    const names: string[] = [];
    const copies = all.map((evidence) => {
      const media = mapMedia(evidence.media, (file, role) => {
        const name = `${uniqueName(assetStem(evidence.folder), (stem) => names.includes(`${stem}-${role}`))}-${role}`;
        names.push(name);
        copyFileSync(join(evidence.folder, file), join(folder, name));
        return name;
      });
      return [evidence, media] as const;
    });
    if (names.length === 0) return new Map();
    const urls = await upload(names, pull, folder);
    return new Map(copies.map(([evidence, media]) => [evidence, mapMedia(media, (name) => urls.get(name))]));
  } finally {
    removeFolder();
  }
}

/** An asset is named after its file, and GitHub would rewrite any characters but these. */
const assetStem = (folder: string): string =>
  basename(folder)
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-') ?? 'flow';

/** Maps each file of the media. Only the last screenshot is kept, which shows the failure or the end. */
function mapMedia(media: Media, change: (file: string, role: string) => string | undefined): Media {
  const one = (file: string | undefined, role: string): string | undefined => file && change(file, role);
  const [index = 0, last] = [...media.screenshots].at(-1) ?? [];
  const screenshot = one(last, 'last-step.jpg');
  return {
    video: one(media.video, 'video.mp4'),
    gif: one(media.gif, 'video.gif'),
    thumbnail: one(media.thumbnail, 'thumbnail.jpg'),
    asciicast: one(media.asciicast, 'terminal.cast'),
    screenshots: new Map(screenshot ? [[index, screenshot]] : []),
  };
}

async function upload(names: string[], pull: PullRequest, cwd: string): Promise<Map<string, string>> {
  // A draft has no tag in git yet, but gh finds it by the name that its tag would get.
  const release = [tagOf(pull), '--repo', `${pull.host}/${pull.repository}`];
  const view = (): Promise<z.output<typeof VIEW>> => ghJson(['release', 'view', ...release], VIEW, cwd);
  const earlier = await view().catch((error) => {
    // GitHub allows two drafts with one name, so a draft is created only if gh says that there is none.
    if (!messageOf(error).includes('release not found')) throw error;
  });
  if (earlier && !earlier.isDraft)
    throw new Error(`the release ${tagOf(pull)} is published, so the media would be public`);
  if (!earlier) {
    const title = `Flow evidence for pull request ${pull.number}`;
    const notes = `The media of a comment on ${pull.url}. Do not publish this. Delete it when that is closed.`;
    await run('gh', ['release', 'create', ...release, '--draft', '--title', title, '--notes-file', '-'], cwd, notes);
  }
  await run('gh', ['release', 'upload', ...release, '--clobber', ...names], cwd);
  // A draft's URLs hold a random name in place of the tag, so they have to be read back.
  return new Map((await view()).assets.map(({ name, url }) => [name, url]));
}
