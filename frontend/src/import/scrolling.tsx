import type { ReactNode } from 'react';

interface ScrollingProps {
  label: string;
  /** How many entries are not listed. */
  more?: number;
  children: ReactNode;
}

/** Keeps the buttons below a long list in reach. */
export function Scrolling({ label, more = 0, children }: ScrollingProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    <ul className="list scrolling" aria-label={label} tabIndex={0}>
      {children}
      {more > 0 && <li className="muted">and {more.toLocaleString()} more</li>}
    </ul>
  );
}
