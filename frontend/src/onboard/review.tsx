import { PROVIDER_NAMES } from '@ainventory/contract';
import { Camera } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Section } from '../shell/page.tsx';
import { Button, LinkButton } from '../ui/button.tsx';
import { Loading, Notice, Problem } from '../ui/states.tsx';
import type { QueuedPhoto, Verdict } from './photo-db.ts';
import { PhotoImage } from './photo-image.tsx';
import { usePhotoQueue } from './photo-queue.ts';
import { progressOf, useObstacle } from './progress.ts';
import { Suggestion } from './suggestion.tsx';

const BLANK = { name: '', partNumber: '', category: '' };
/** Sending the same file again cannot change these refusals. */
const HOPELESS = ['not-an-image', 'too-large'];
const DOUBLE_TAP_MS = 400;

/** Shows the photo beside its state or its suggestions. */
export function Review({ photo }: { photo: QueuedPhoto }): ReactNode {
  return (
    <div className="columns">
      <PhotoImage photo={photo} className="photo card" alt="What you photographed" />
      <div className="stack">
        <Outcome photo={photo} />
      </div>
    </div>
  );
}

function Outcome({ photo }: { photo: QueuedPhoto }): ReactNode {
  const queue = usePhotoQueue();
  const [, navigate] = useLocation();
  const obstacle = useObstacle();
  const progress = progressOf(photo, obstacle);
  const { mode, extraction, refusal, verdicts, code } = photo;
  const items = extraction?.items ?? [];
  /** The next suggestion slides under the finger, and must not take the second half of a double tap. */
  const [isSliding, setSliding] = useState(false);

  /** The last suggestion leads on to the next photo, or else to what was saved, or else to the manual form. */
  async function settle(index: number, verdict: Verdict): Promise<void> {
    setSliding(true);
    const othersWait = (await queue.list()).length > 1;
    const all = await queue
      .settle(photo, index, verdict, items.length)
      .finally(() => setTimeout(setSliding, DOUBLE_TAP_MS, false));
    if (!all) return;
    const [first, second] = all.filter((made) => made !== null);
    const [list, form] = mode === 'items' ? ['/items', '/new-item'] : ['/places', '/places'];
    navigate(othersWait ? '/onboard' : second ? list : (first?.path ?? form), { replace: true });
  }

  const discard = (
    <Button onClick={() => queue.discard(photo).then(() => navigate('/onboard', { replace: true }))}>Discard</Button>
  );

  if (progress === 'done') {
    return (
      <>
        <p className="muted">
          Read by {extraction?.provider && PROVIDER_NAMES[extraction.provider]}. Check it before you save.
        </p>
        {code && items.length > 1 && (
          <Notice>The photo also shows the barcode {code}. Add it to the item that it belongs to.</Notice>
        )}
        {[...items.entries()]
          .filter(([index]) => !(index in verdicts))
          .map(([index, item]) => (
            <Section key={index} title={items.length > 1 ? `Suggestion ${index + 1} of ${items.length}` : 'Suggestion'}>
              <Suggestion
                photo={photo}
                index={index}
                item={item}
                ignoresTaps={isSliding}
                onSaved={(verdict) => settle(index, verdict)}
              >
                <Button onClick={() => settle(index, null)}>Reject</Button>
              </Suggestion>
            </Section>
          ))}
      </>
    );
  }
  if (progress === 'failed') {
    return (
      <Section title={mode === 'items' ? 'Type the item in' : 'Type the box in'}>
        <Problem>{extraction?.problem}</Problem>
        <Suggestion photo={photo} index={0} item={BLANK} onSaved={(verdict) => settle(0, verdict)}>
          <Button onClick={() => queue.askAgain(photo)}>Ask again</Button>
          {discard}
        </Suggestion>
      </Section>
    );
  }
  if (progress === 'refused') {
    const isBlurred = refusal?.code === 'blurred';
    return (
      <>
        <Problem>{refusal?.message}</Problem>
        <div className="actions">
          {discard}
          {isBlurred && <Button onClick={() => queue.sendAgain(photo, { allowBlurred: true })}>Send anyway</Button>}
          {!isBlurred && !HOPELESS.includes(refusal?.code ?? '') && (
            <Button onClick={() => queue.sendAgain(photo)}>Send again</Button>
          )}
        </div>
      </>
    );
  }
  return (
    <>
      {progress === 'held-up' ? (
        <Notice>{obstacle} The photo is queued on this device, and is read as soon as that is possible.</Notice>
      ) : (
        <Loading>{progress === 'sending' ? 'Sending the photo…' : 'Reading the photo…'}</Loading>
      )}
      <div className="actions centred">
        <LinkButton href="/onboard" icon={Camera}>
          Next photo
        </LinkButton>
        {discard}
      </div>
    </>
  );
}
