import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { shortenerOf } from './shorten.ts';

/** The sizes that are tried, as shares of the usual one. */
const SIZES = ['100%', '85%', '72%'];

interface FittedTextProps {
  text: string;
  /** The texts that it must stay distinct from, one on each line. */
  others: string;
}

/**
 * Shows all of a text within its parent's `max-height`, in smaller type if need be. What is too long even then is
 * shortened. Give it a new `key` when the room changes.
 */
export function FittedText({ text, others }: FittedTextProps): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (element.current) fit(element.current, text, others);
  }, [text, others]);
  return <span ref={element} className="fitted" />;
}

function fit(span: HTMLElement, text: string, others: string): void {
  const room = span.parentElement as HTMLElement;
  function fits(shown: string): boolean {
    span.textContent = shown;
    return span.getBoundingClientRect().height <= room.getBoundingClientRect().height + 1;
  }

  // A printer can break lines a little earlier than the screen, which would push the end out of sight.
  span.style.width = '96%';
  const isWhole = SIZES.some((size) => {
    span.style.fontSize = size;
    return fits(text);
  });
  if (!isWhole) {
    const { partCount, keep } = shortenerOf(text, others.split('\n'));
    let [fitting, tooLong] = [1, partCount];
    while (tooLong - fitting > 1) {
      const middle = Math.floor((fitting + tooLong) / 2);
      if (fits(keep(middle))) fitting = middle;
      else tooLong = middle;
    }
    span.textContent = keep(fitting);
  }
  span.style.width = '';
}
