import { existsSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { messageOf, shortPath } from '../../common/index.ts';
import { joinBlocks } from '../../triage/index.ts';
import type { LoadedFlow } from '../format/flow.ts';
import type { Executor, StepWrapper } from '../run/executor.ts';
import type { FlowResult } from '../run/result.ts';
import type { Verification } from '../verify/correction.ts';
import { joinAsciicasts } from './asciicast.ts';
import { Camera, type Shot } from './camera.ts';
import { OwnFiles } from './own-files.ts';
import { type Media, reportBlocks } from './report.ts';
import { encode, VIDEO_FILES } from './video.ts';

/** The report of one flow, with its pictures and recordings. */
export class Evidence {
  readonly folder: string;
  /** What `write` has put beside the report. */
  media: Media = { screenshots: new Map() };
  /** The sentence that says where the report is, which is of no use on another machine. */
  whereabouts: string | undefined;
  readonly #hasVideo: boolean;
  #camera: Camera | undefined;

  constructor(folder: string, options: { video: boolean }) {
    this.folder = folder;
    this.#hasVideo = options.video;
  }

  /** Runs the flow, and keeps its pictures in place of those of an earlier round. */
  async record(executor: Executor, flow: LoadedFlow, wrap: StepWrapper): Promise<FlowResult> {
    this.#dropPictures();
    if (!executor.browser) return executor.run(flow, wrap);
    const camera = new Camera(executor.browser.page, executor.values.secrets);
    this.#camera = camera;
    // The executor's own times would include the screenshots.
    const times: number[] = [];
    try {
      if (this.#hasVideo) await camera.film();
      const result = await executor.run(flow, (step, perform) => {
        const timed = (): ReturnType<StepWrapper> => {
          const begin = performance.now();
          return wrap(step, perform).finally(() => times.push(performance.now() - begin));
        };
        return step.verb === 'checkpoint' ? timed() : camera.shoot(times.length, timed);
      });
      return { ...result, steps: result.steps.map((step, index) => ({ ...step, milliseconds: times[index] ?? 0 })) };
    } finally {
      await camera.stop();
    }
  }

  /** Writes the report and its media, and returns sentences for the user, such as where it is. */
  async write(result: Verification): Promise<string[]> {
    this.media = { screenshots: new Map() };
    try {
      const files = new OwnFiles(this.folder);
      // A folder that the user has chosen may be meant for git.
      if (this.folder.split(sep).includes('.soundstage') && !existsSync(join(this.folder, '.gitignore')))
        files.add('.gitignore', '*\n');
      const notes = this.#camera ? await this.#writePictures(this.#camera, files) : [];
      const asciicast = this.#hasVideo && joinAsciicasts(result.flow.name, result.steps);
      if (asciicast) this.media.asciicast = files.add('terminal.cast', asciicast);
      const blocks = reportBlocks({ ...result, notes: [...result.notes, ...notes] }, this.media);
      const report = files.add('report.md', joinBlocks(blocks, Number.POSITIVE_INFINITY));
      this.whereabouts = `The report is in ${shortPath(join(this.folder, report))}.`;
      return [...notes, this.whereabouts];
    } catch (error) {
      // The verdict stands, and the other flows are still to run.
      this.whereabouts = `The report could not be written to ${shortPath(this.folder)} (${messageOf(error)}).`;
      return [this.whereabouts];
    } finally {
      this.#dropPictures();
    }
  }

  async #writePictures(camera: Camera, files: OwnFiles): Promise<string[]> {
    const copy = (from: string, to = from): string => files.add(to, readFileSync(camera.scratch.path(from)));
    for (const { index, still } of camera.shots)
      if (still) this.media.screenshots.set(index, copy(still, `step-${String(index + 1).padStart(2, '0')}.jpg`));
    const notes = notesOn(camera.shots);
    if (!this.#hasVideo) return notes;
    try {
      for await (const kind of encode(camera)) this.media[kind] = copy(VIDEO_FILES[kind]);
      return notes;
    } catch (error) {
      return [...notes, messageOf(error)];
    }
  }

  #dropPictures(): void {
    this.#camera?.scratch.remove();
    this.#camera = undefined;
  }
}

function notesOn(shots: Shot[]): string[] {
  const note = (which: Shot[], sentence: (steps: string) => string): string[] =>
    which.length > 0
      ? [sentence(`step${which.length > 1 ? 's' : ''} ${which.map(({ index }) => index + 1).join(', ')}`)]
      : [];
  const missing = shots.filter(({ still }) => !still);
  const late = shots.filter(({ still, isLate }) => still && isLate);
  return [
    ...note(missing, (steps) => `No screenshot could be taken of ${steps}.`),
    ...note(late, (steps) => `The screenshot came late for ${steps}, and may show a later state of the page.`),
  ];
}
