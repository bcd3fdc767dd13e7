import { parseLabel } from '@ainventory/contract';
import { readPreference, writePreference } from '../store/preferences.ts';
import { decode, decodeAll } from './decoder.ts';
import { FrameVote, type Sighting } from './frame-vote.ts';
import { pixelsOf } from './pixels.ts';

const FRAME_SIDE = 1280;
const OTHER_WAYS = 'You can still scan a photo or type the code.';

const PROBLEMS: Record<string, string> = {
  NotAllowedError: 'The camera is not allowed for this site. Allow it in the browser.',
  NotFoundError: 'This device has no camera.',
  NotReadableError: 'The camera is in use by another app.',
};

export interface OpenCamera {
  stream: MediaStream;
  /** The camera that comes after this one, when the device has several. */
  nextId: string | undefined;
  /** This is undefined if the camera has no torch. */
  setTorch: ((on: boolean) => Promise<void>) | undefined;
}

/** Opens the given camera, else the one that was chosen last, else the rear one. */
export async function openCamera(chosenId?: string): Promise<OpenCamera> {
  if (!isSecureContext)
    throw new Error(`Browsers only allow the camera on HTTPS, and this page is on plain HTTP. ${OTHER_WAYS}`);
  if (chosenId) writePreference('camera', chosenId);
  const wanted = chosenId ?? readPreference('camera');
  const open = (choice: MediaTrackConstraints): Promise<MediaStream> =>
    navigator.mediaDevices.getUserMedia({ video: { ...choice, width: { ideal: FRAME_SIDE } } });
  const rear = (): Promise<MediaStream> => open({ facingMode: 'environment' });
  const stream = await (typeof wanted === 'string' ? open({ deviceId: { exact: wanted } }).catch(rear) : rear()).catch(
    (error: Error) => {
      throw new Error(`${PROBLEMS[error.name] ?? 'The camera could not be started.'} ${OTHER_WAYS}`);
    },
  );

  const [track] = stream.getVideoTracks();
  const ids = (await navigator.mediaDevices.enumerateDevices())
    .filter(({ kind }) => kind === 'videoinput')
    .map(({ deviceId }) => deviceId);
  const hasTorch = (track?.getCapabilities?.() as { torch?: boolean } | undefined)?.torch;
  return {
    stream,
    nextId: ids.length > 1 ? ids[(ids.indexOf(track?.getSettings().deviceId ?? '') + 1) % ids.length] : undefined,
    setTorch:
      track && hasTorch
        ? (torch) => track.applyConstraints({ advanced: [{ torch } as MediaTrackConstraintSet] })
        : undefined,
  };
}

export function closeCamera({ stream }: OpenCamera): void {
  for (const track of stream.getTracks()) track.stop();
}

export function frameOf(video: HTMLVideoElement): ImageData {
  return pixelsOf(video, video.videoWidth, video.videoHeight, FRAME_SIDE);
}

/** Reads frames until `signal` aborts, and reports each code that they agree on. */
export async function watchForCodes(
  video: HTMLVideoElement,
  signal: AbortSignal,
  onSighting: (sighting: Sighting) => void,
): Promise<void> {
  const vote = new FrameVote();
  while (!signal.aborted) {
    await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    if (signal.aborted || video.videoWidth === 0) continue;
    const sighting = vote.add(await decodeAll('frame', frameOf(video)), performance.now());
    if (!sighting || signal.aborted) continue;
    // Steady frames can agree on a part of a tilted ITF number, which has no check digit to give it away.
    const doubtful = sighting.codes.filter((code) => /^\d+$/.test(code) && !parseLabel(code).gtin);
    const sure = doubtful.length > 0 ? await decode('photo', frameOf(video)) : undefined;
    if (signal.aborted) return;
    if (!sure) for (const code of doubtful) vote.forget(code);
    const codes = new Set(sighting.codes.flatMap((code) => (doubtful.includes(code) ? (sure ?? []) : code)));
    if (codes.size > 0) onSighting({ ...sighting, codes: [...codes] });
  }
}
