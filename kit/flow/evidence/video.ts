import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { oneLine } from '../../common/index.ts';
import { FRAMES_PER_SECOND, type ScreenRecorder, type StepPictures } from './screen-recorder.ts';

const HOLD_SECONDS = 1;
const SHORTEST_HOLD_SECONDS = 0.3;
/** The pauses after all steps of a long flow add up to at most this. */
const ALL_HOLDS_SECONDS = 60;
const TIMEOUT_MS = 300_000;
const GIF_FILTER = "fps=5,scale='min(800,iw)':-1";

export const VIDEO_FILES = { video: 'video.mp4', gif: 'video.gif', thumbnail: 'thumbnail.jpg' } as const;
export type VideoKind = keyof typeof VIDEO_FILES;

/** Encodes `VIDEO_FILES` in the recorder's folder, and yields each finished one. Its errors are for the user. */
export async function* encode({ steps, folder, size }: ScreenRecorder): AsyncGenerator<VideoKind> {
  const pictures = timelineOf(steps);
  const [last] = pictures.at(-1) ?? [];
  if (!last) return;
  const { video, gif, thumbnail } = VIDEO_FILES;
  // The list has a line for each frame, since ffmpeg would round durations to twenty-fifths of a second.
  const entries = pictures.map(([name, seconds]) => `file ${name}\n`.repeat(Math.round(seconds * FRAMES_PER_SECOND)));
  writeFileSync(join(folder, 'timeline.txt'), entries.join(''));
  // Players need an even width and height. ffmpeg chooses the codec, since not every build has H.264.
  const fit = `scale=${size.width + (size.width % 2)}:${size.height + (size.height % 2)}:out_range=tv,format=yuv420p`;
  const run = (...args: string[]): Promise<void> => ffmpeg(args, folder);

  const input = ['-r', String(FRAMES_PER_SECOND), '-f', 'concat', '-i', 'timeline.txt'];
  await run(...input, '-vf', fit, '-movflags', '+faststart', video);
  yield 'video';
  await run('-i', last, '-vf', "scale='min(480,iw)':-1", '-q:v', '3', thumbnail);
  yield 'thumbnail';
  // The GIF takes two passes. In one, ffmpeg would hold all frames in memory until it has the palette.
  await run('-i', video, '-vf', `${GIF_FILTER},palettegen`, 'palette.png');
  await run('-i', video, '-i', 'palette.png', '-lavfi', `${GIF_FILTER}[small];[small][1]paletteuse=dither=none`, gif);
  yield 'gif';
}

/** Lists each step's pictures with their durations. The last one of a step is held long enough to be seen. */
function timelineOf(steps: StepPictures[]): [name: string, seconds: number][] {
  const hold = Math.max(SHORTEST_HOLD_SECONDS, Math.min(HOLD_SECONDS, ALL_HOLDS_SECONDS / steps.length));
  return steps.flatMap(({ frames, screenshot }) =>
    [...frames, ...(screenshot ? [screenshot] : [])].map((name, index, all): [string, number] => [
      name,
      index === all.length - 1 ? hold : 1 / FRAMES_PER_SECOND,
    ]),
  );
}

async function ffmpeg(args: string[], cwd: string): Promise<void> {
  const options = { cwd, stdin: 'ignore', timeout: TIMEOUT_MS, reject: false } as const;
  const { failed, code, timedOut, stderr, exitCode } = await execa('ffmpeg', ['-v', 'error', '-y', ...args], options);
  if (!failed) return;
  if (code === 'ENOENT') throw new Error('There is no video, since ffmpeg is not on the PATH.');
  const cause = timedOut ? 'it took too long' : oneLine(stderr ?? '') || `exit code ${exitCode ?? code}`;
  throw new Error(`ffmpeg failed to make ${args.at(-1)} (${cause}).`);
}
