import { existsSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { messageOf, shortPath } from '../../common/index.ts';
import { joinBlocks } from '../../triage/index.ts';
import { isOutsidePage, type LoadedFlow } from '../format/flow.ts';
import type { Executor, StepWrapper } from '../run/executor.ts';
import type { FlowResult } from '../run/result.ts';
import type { Verification } from '../verify/correction.ts';
import { joinAsciicasts } from './asciicast.ts';
import { OwnFiles } from './own-files.ts';
import { type Media, reportBlocks } from './report.ts';
import { ScreenRecorder, type StepPictures } from './screen-recorder.ts';
import { encode, VIDEO_FILES } from './video.ts';

/** The report of one flow, with its pictures and recordings. */
export class Evidence {
  readonly folder: string;
  /** The files that `write` has put beside the report. */
  media: Media = { screenshots: new Map() };
  /** The note that says where the report is. It is left out of a pull request's comment. */
  locationNote: string | undefined;
  readonly #hasVideo: boolean;
  #recorder: ScreenRecorder | undefined;

  constructor(folder: string, options: { video: boolean }) {
    this.folder = folder;
    this.#hasVideo = options.video;
  }

  /** Runs the flow, and keeps its pictures in place of those of an earlier round. */
  async record(executor: Executor, flow: LoadedFlow, wrap: StepWrapper): Promise<FlowResult> {
    this.#dropPictures();
    if (!executor.browser) return executor.run(flow, wrap);
    const recorder = new ScreenRecorder(executor.browser.tabs, executor.values.secrets);
    this.#recorder = recorder;
    // The steps are timed here, since the executor's own times would include the screenshots.
    const times: number[] = [];
    try {
      if (this.#hasVideo) await recorder.startScreencast();
      const result = await executor.run(flow, (step, perform) => {
        const timed = (): ReturnType<StepWrapper> => {
          const begin = performance.now();
          return wrap(step, perform).finally(() => times.push(performance.now() - begin));
        };
        return isOutsidePage(step) ? timed() : recorder.recordStep(times.length, timed);
      });
      return { ...result, steps: result.steps.map((step, index) => ({ ...step, milliseconds: times[index] ?? 0 })) };
    } finally {
      await recorder.stop();
    }
  }

  /** Writes the report and its media, and returns sentences for the user, such as where it is. */
  async write(result: Verification): Promise<string[]> {
    this.media = { screenshots: new Map() };
    try {
      const files = new OwnFiles(this.folder);
      // Only the default folder is hidden from git. One that the user has chosen may be meant for committing.
      if (this.folder.split(sep).includes('.soundstage') && !existsSync(join(this.folder, '.gitignore')))
        files.add('.gitignore', '*\n');
      const notes = this.#recorder ? await this.#writePictures(this.#recorder, files) : [];
      const asciicast = this.#hasVideo && joinAsciicasts(result.flow.name, result.steps);
      if (asciicast) this.media.asciicast = files.add('terminal.cast', asciicast);
      const blocks = reportBlocks({ ...result, notes: [...result.notes, ...notes] }, this.media);
      const report = files.add('report.md', joinBlocks(blocks, Number.POSITIVE_INFINITY));
      this.locationNote = `The report is in ${shortPath(join(this.folder, report))}.`;
      return [...notes, this.locationNote];
    } catch (error) {
      // The error is not thrown, since the verdict stands and the other flows still have to run.
      this.locationNote = `The report could not be written to ${shortPath(this.folder)} (${messageOf(error)}).`;
      return [this.locationNote];
    } finally {
      this.#dropPictures();
    }
  }

  async #writePictures(recorder: ScreenRecorder, files: OwnFiles): Promise<string[]> {
    const copy = (from: string, to = from): string => files.add(to, readFileSync(join(recorder.folder, from)));
    for (const { index, screenshot } of recorder.steps)
      if (screenshot)
        this.media.screenshots.set(index, copy(screenshot, `step-${String(index + 1).padStart(2, '0')}.jpg`));
    const notes = notesOn(recorder.steps);
    if (!this.#hasVideo) return notes;
    try {
      for await (const kind of encode(recorder)) this.media[kind] = copy(VIDEO_FILES[kind]);
      return notes;
    } catch (error) {
      return [...notes, messageOf(error)];
    }
  }

  #dropPictures(): void {
    this.#recorder?.removeFolder();
    this.#recorder = undefined;
  }
}

function notesOn(steps: StepPictures[]): string[] {
  const missing = listSteps(steps.filter(({ screenshot }) => !screenshot));
  const late = listSteps(steps.filter(({ screenshot, isLate }) => screenshot && isLate));
  return [
    missing && `No screenshot could be taken of ${missing}.`,
    late && `The screenshot came late for ${late}, and may show a later state of the page.`,
  ].filter(Boolean);
}

/** Returns a text such as `steps 2, 3`, which is empty if there is no step. */
const listSteps = (steps: StepPictures[]): string =>
  steps.length === 0 ? '' : `step${steps.length > 1 ? 's' : ''} ${steps.map(({ index }) => index + 1).join(', ')}`;
