import { useEffect, useState } from 'react';

const PAUSE_MS = 150;

/**
 * Returns the text once typing has paused, so that a search does not run for each key. Empty text is returned at once.
 */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, text ? PAUSE_MS : 0, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
