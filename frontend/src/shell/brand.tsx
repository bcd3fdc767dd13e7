import type { ReactNode } from 'react';

/** Draws `public/icon.svg` in place, because an SVG image costs a request and a document of its own. */
export function Brand(): ReactNode {
  return (
    <span className="brand">
      <svg viewBox="0 0 64 64" aria-hidden>
        <rect width="64" height="64" rx="14" fill="#0b6b5f" />
        <path
          d="M32 15l15 8.5v17L32 49l-15-8.5v-17zM17 23.5L32 32l15-8.5M32 32v17M24.5 19.3l15 8.5"
          fill="none"
          stroke="#fff"
          strokeWidth="3"
          strokeLinejoin="round"
        />
      </svg>
      aInventory
    </span>
  );
}
