import { Flashlight, FlashlightOff, ScanText, SwitchCamera, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { messageOf } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { closeCamera, frameOf, type OpenCamera, openCamera, watchForCodes } from './camera.ts';
import type { Sighting } from './frame-vote.ts';

const HINT_AFTER_MS = 8000;

interface ViewfinderProps {
  onSighting: (sighting: Sighting) => void;
  /** The user wants the present frame read as a photo, text and all. */
  onStill: (image: ImageData) => void;
  /** This is called with a message if the camera failed. */
  onClose: (problem?: string) => void;
}

/** The camera runs while this is on the page. */
export function Viewfinder({ onSighting, onStill, onClose }: ViewfinderProps): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const [chosenId, setChosenId] = useState<string>();
  const [camera, setCamera] = useState<OpenCamera>();
  const [isTorchOn, setTorchOn] = useState(false);
  const [isStuck, setStuck] = useState(false);
  const found = useEffectEvent(onSighting);
  const failed = useEffectEvent(onClose);

  useEffect(() => {
    const closed = new AbortController();
    const hint = setTimeout(setStuck, HINT_AFTER_MS, true);
    const opening = openCamera(chosenId);
    opening
      .then(async (opened) => {
        if (!video.current || closed.signal.aborted) return;
        video.current.srcObject = opened.stream;
        setCamera(opened);
        setTorchOn(false);
        await watchForCodes(video.current, closed.signal, (sighting) => {
          clearTimeout(hint);
          setStuck(false);
          found(sighting);
        });
      })
      .catch((error) => closed.signal.aborted || failed(messageOf(error)));
    return () => {
      closed.abort();
      clearTimeout(hint);
      opening.then(closeCamera, () => {});
    };
  }, [chosenId]);

  /** Phones cannot have two cameras open, so this one is closed first. */
  function switchFrom(present: OpenCamera): void {
    closeCamera(present);
    setChosenId(present.nextId);
  }

  return (
    <>
      <div className="viewfinder">
        <video ref={video} autoPlay muted playsInline aria-label="Camera" />
        <div className="viewfinder-tools">
          {camera?.setTorch && (
            <Button
              icon={isTorchOn ? FlashlightOff : Flashlight}
              label={isTorchOn ? 'Turn the torch off' : 'Turn the torch on'}
              onClick={() => camera.setTorch?.(!isTorchOn).then(() => setTorchOn(!isTorchOn))}
            />
          )}
          {camera?.nextId && <Button icon={SwitchCamera} label="Switch camera" onClick={() => switchFrom(camera)} />}
          <Button icon={X} label="Stop camera" onClick={() => onClose()} />
        </div>
      </div>
      {isStuck && (
        <Notice>No code could be read yet. Move closer or add light, read the label's text, or type the code.</Notice>
      )}
      {camera && (
        <Button icon={ScanText} onClick={() => video.current?.videoWidth && onStill(frameOf(video.current))}>
          Read the text
        </Button>
      )}
    </>
  );
}
