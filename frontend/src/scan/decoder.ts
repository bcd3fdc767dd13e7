export interface DecodeRequest {
  id: number;
  /**
   * A photo gets many tries. A frame gets few, since the next is coming. A snapshot is a photo that probably has no
   * barcode.
   */
  kind: 'frame' | 'photo' | 'snapshot';
  image: ImageData;
}

export interface DecodeReply {
  id: number;
  codes?: string[];
  problem?: string;
}

const CANNOT_LOAD = 'The barcode reader could not be loaded. Type the code, or try again with a connection.';

let worker: Worker | undefined;
let lastId = 0;
const waiting = new Map<number, (reply: DecodeReply) => void>();

/** Returns the barcode of a still picture, or undefined if there is none. `image` cannot be used afterwards. */
export async function decode(kind: 'photo' | 'snapshot', image: ImageData): Promise<string | undefined> {
  return (await decodeAll(kind, image))[0];
}

/** Reads barcodes in a web worker, so that the page stays responsive. Only a frame gives several. It uses up `image`. */
export function decodeAll(kind: DecodeRequest['kind'], image: ImageData): Promise<string[]> {
  worker ??= startWorker();
  const id = ++lastId;
  worker.postMessage({ id, kind, image } satisfies DecodeRequest, [image.data.buffer]);
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ codes = [], problem }) => {
      waiting.delete(id);
      if (problem) reject(new Error(CANNOT_LOAD, { cause: problem }));
      else resolve(codes);
    });
  });
}

function startWorker(): Worker {
  const started = new Worker(new URL('./decoder.worker.ts', import.meta.url), { type: 'module' });
  // A worker that could not load stays broken, so the next call starts another.
  const fail = (problem: string): void => {
    started.terminate();
    worker = undefined;
    for (const [id, answer] of waiting) answer({ id, problem });
  };
  started.onmessage = ({ data }: MessageEvent<DecodeReply>) =>
    data.problem ? fail(data.problem) : waiting.get(data.id)?.(data);
  started.onerror = () => fail('The worker could not start.');
  return started;
}
