import { prepareZXingModule } from 'zxing-wasm/reader';
import wasmUrl from 'zxing-wasm/reader/zxing_reader.wasm?url';
import { decodeFrame, decodePhoto, decodeSnapshot } from './decode/index.ts';
import type { DecodeReply, DecodeRequest } from './decoder.ts';

const DECODERS = { frame: decodeFrame, photo: decodePhoto, snapshot: decodeSnapshot };

// Without this, the library fetches its code from a CDN.
prepareZXingModule({ overrides: { locateFile: () => wasmUrl } });

addEventListener('message', async ({ data: { id, kind, image } }: MessageEvent<DecodeRequest>) => {
  const reply = await DECODERS[kind](image).then(
    (found): DecodeReply => ({ id, codes: [found ?? []].flat() }),
    (error): DecodeReply => ({ id, problem: String(error) }),
  );
  postMessage(reply);
});
