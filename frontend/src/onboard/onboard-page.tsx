import type { ExtractionMode } from '@ainventory/contract';
import { useLiveQuery } from 'dexie-react-hooks';
import { Camera, ImageOff, ImageUp, Package } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { messageOf } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Page } from '../shell/page.tsx';
import { FileButton } from '../ui/button.tsx';
import { Segments } from '../ui/fields.tsx';
import { Observable, useObservable } from '../ui/observable.ts';
import { Empty, Loading, Notice, Problem } from '../ui/states.tsx';
import { usePhotoQueue } from './photo-queue.ts';
import { PhotoTray } from './photo-tray.tsx';
import { Review } from './review.tsx';

/** The mode is kept when the screen closes, since boxes are photographed one after another. */
const chosenMode = new Observable<ExtractionMode>('items');
/** Some systems do not know a HEIC file as an image. */
const ACCEPT = 'image/*,.heic,.heif';

export function OnboardPage({ id }: { id?: string }): ReactNode {
  const queue = usePhotoQueue();
  const photos = useLiveQuery(() => queue.list(), [queue]);
  if (!id) {
    return (
      <Page title="Add from a photo">
        <TakePhoto />
        {photos?.[0] && <PhotoTray photos={photos} />}
      </Page>
    );
  }
  const photo = photos?.find((candidate) => candidate.id === id);
  return (
    <Page title="Add from a photo" back="/onboard">
      {!photos && <Loading />}
      {photo && <Review photo={photo} />}
      {photos && !photo && (
        <Empty icon={ImageOff} title="This photo is not waiting here">
          It has been dealt with, or was taken on another device.
        </Empty>
      )}
    </Page>
  );
}

function TakePhoto(): ReactNode {
  const [, navigate] = useLocation();
  const queue = usePhotoQueue();
  const mode = useObservable(chosenMode);
  const extractor = useResource<{ ready: boolean }>('/api/extractor');
  const [problems, setProblems] = useState<string[]>([]);

  /** One photo opens at once. Several go to the list. */
  async function add(...files: File[]): Promise<void> {
    try {
      const { ids, problems } = await queue.add(files, mode);
      setProblems(problems);
      if (files.length === 1 && ids[0]) navigate(`/onboard/${ids[0]}`);
    } catch (error) {
      setProblems([messageOf(error)]);
    }
  }

  return (
    <div className="card stack">
      <Segments
        label="The photo shows"
        options={{ items: 'Items', boxes: 'Boxes' }}
        value={mode}
        onChange={(chosen) => chosenMode.set(chosen)}
      />
      {problems.length > 0 && <Problem>{problems.join(' ')}</Problem>}
      {extractor.data?.ready === false && (
        <Notice>
          Reading photos needs a Gemini or Claude key, which an admin can add under{' '}
          <Link href="/admin/ai">Admin, AI</Link>. Until then, you type the details yourself.
        </Notice>
      )}
      {mode === 'items' ? (
        <Empty icon={Camera} title="Photograph the part or its label">
          A model suggests name, part number and category. Nothing is saved until you confirm.
        </Empty>
      ) : (
        <Empty icon={Package} title="Photograph boxes, bins or drawers">
          A model reads their labels, and each can become a box. Nothing is saved until you confirm.
        </Empty>
      )}
      <div className="actions centred">
        <FileButton icon={Camera} tone="primary" accept="image/*" capture onFile={add}>
          Take a photo
        </FileButton>
        <FileButton icon={ImageUp} accept={ACCEPT} multiple onFile={add}>
          Choose files
        </FileButton>
      </div>
    </div>
  );
}
