import type { Worker } from 'tesseract.js';

/** Set by the build, which copies the engine and its English data there. Without paths, the library uses a CDN. */
declare const OCR_FOLDER: string;

const CANNOT_LOAD = 'The text reader could not be loaded. Type the code, or try again with a connection.';

/** The engine takes about 100 MB, so it does not stay for long. */
const IDLE_MS = 60_000;

let engine: Promise<Worker> | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

/** Reads the text on a label. The engine loads on first use. */
export async function readText(image: ImageData): Promise<string> {
  clearTimeout(idle);
  engine ??= start();
  const worker = await engine.catch((cause) => {
    engine = undefined;
    throw new Error(CANNOT_LOAD, { cause });
  });
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  try {
    return (await worker.recognize(canvas)).data.text;
  } finally {
    idle = setTimeout(() => {
      engine = undefined;
      void worker.terminate();
    }, IDLE_MS);
  }
}

async function start(): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import('tesseract.js');
  const worker = await new Promise<Worker>((resolve, reject) => {
    createWorker('eng', OEM.LSTM_ONLY, {
      workerPath: `${OCR_FOLDER}/worker.min.js`,
      corePath: `${OCR_FOLDER}/tesseract-core-simd-lstm.js`,
      langPath: OCR_FOLDER,
      workerBlobURL: false,
      gzip: false,
      cacheMethod: 'none',
      // A failed download is only reported here: the returned promise would never end.
      errorHandler: reject,
    }).then(resolve, reject);
  });
  // A label is scattered words, not a page. Sauvola's threshold (2) copes with a label on a darker box.
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SPARSE_TEXT,
    thresholding_method: '2',
    user_defined_dpi: '150',
  });
  return worker;
}
