import { drawingSVG, qrcode } from 'bwip-js/browser';
import { type CSSProperties, memo, type ReactNode } from 'react';
import { FittedText } from './fitted-text.tsx';

export interface PrintedLabel {
  code: string;
  title: string;
  detail: string;
}

/** Common sheets of adhesive labels. Lengths are in millimetres; `top` and `left` lead to the first label. */
export const FORMATS = {
  a4: {
    name: 'A4, 21 of 63.5 × 38.1 mm',
    page: [210, 297],
    columns: 3,
    rows: 7,
    width: 63.5,
    height: 38.1,
    gap: 2.54,
    top: 15.15,
    left: 7.21,
  },
  a4Small: {
    name: 'A4, 65 of 38.1 × 21.2 mm',
    page: [210, 297],
    columns: 5,
    rows: 13,
    width: 38.1,
    height: 21.2,
    gap: 2.54,
    top: 10.7,
    left: 4.67,
  },
  letter: {
    name: 'Letter, 30 of 2⅝ × 1 in',
    page: [215.9, 279.4],
    columns: 3,
    rows: 10,
    width: 66.675,
    height: 25.4,
    gap: 3.175,
    top: 12.7,
    left: 4.763,
  },
  roll: {
    name: 'Label printer, 62 × 29 mm',
    page: [62, 29],
    columns: 1,
    rows: 1,
    width: 62,
    height: 29,
    gap: 0,
    top: 0,
    left: 0,
  },
} as const;
export type Format = (typeof FORMATS)[keyof typeof FORMATS];

/** `skip` leaves out the first labels, for a sheet that is partly used. */
export function Sheets({ labels, format, skip }: { labels: PrintedLabel[]; format: Format; skip: number }): ReactNode {
  const { page, columns, rows, width, height, gap, top, left } = format;
  const perPage = columns * rows;
  const first = skip % perPage;
  const pages = Array.from({ length: Math.ceil((first + labels.length) / perPage) }, (_, index) => index);
  const titles = labels.map(({ title }) => title).join('\n');
  const details = labels.map(({ detail }) => detail).join('\n');
  const mm = (length: number): string => `${length}mm`;
  const place = (slot: number): CSSProperties => ({
    left: mm(left + (slot % columns) * (width + gap)),
    top: mm(top + Math.floor((slot % perPage) / columns) * height),
    width: mm(width),
    height: mm(height),
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways on a narrow screen
    <section className="sheets" aria-label="Sheets" tabIndex={0}>
      <style>{`@page { size: ${page.map(mm).join(' ')}; margin: 0 }`}</style>
      {pages.map((number) => (
        <div key={number} className="sheet" style={{ width: mm(page[0]), height: mm(page[1]) }}>
          {labels.map(
            (label, index) =>
              Math.floor((first + index) / perPage) === number && (
                <figure key={label.code} className="printed-label" style={place(first + index)}>
                  <Code code={label.code} />
                  <figcaption key={format.name}>
                    <strong>
                      <FittedText text={label.title} others={titles} />
                    </strong>
                    <span>
                      <FittedText text={label.detail} others={details} />
                    </span>
                    <code>{label.code}</code>
                  </figcaption>
                </figure>
              ),
          )}
        </div>
      ))}
    </section>
  );
}

/** The QR code holds only the short code and no host name, so a label still works after the server moves. */
const Code = memo(({ code }: { code: string }): ReactNode => {
  const svg = qrcode({ bcid: 'qrcode', text: code }, drawingSVG());
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={`QR code ${code}`} />;
});
