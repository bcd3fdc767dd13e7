import { pathOf, searchKey, searchWords } from '@ainventory/contract';
import { Printer, Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { Page } from '../shell/page.tsx';
import { isProvisional } from '../store/local-catalog.ts';
import { search } from '../store/queries.ts';
import type { ShownItem, View } from '../store/view.ts';
import { useView } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Segments, SelectField, TextField } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Empty, Loading, Notice } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { FORMATS, type PrintedLabel, Sheets } from './sheet.tsx';
import './labels.css';

const MOST_LABELS = 260;
const KINDS = { boxes: 'Boxes', places: 'All places', items: 'Items' } as const;
type Kind = keyof typeof KINDS;

/** `?item=` or `?place=` selects one label. Otherwise a search selects the labels. */
export function LabelsPage(): ReactNode {
  const [parameters] = useSearchParams();
  const [itemId, placeId] = [parameters.get('item'), parameters.get('place')];
  const [kind, setKind] = useState<Kind>('items');
  const [query, setQuery] = useState('');
  const [format, setFormat] = useState<keyof typeof FORMATS>('a4');
  const [skip, setSkip] = useState('0');
  const sought = useSettled(query);
  const found = useView(
    async (view) => {
      if (placeId) return placeLabels(view, ({ id }) => id === placeId);
      if (!itemId) return find(view, kind, sought);
      const item = await view.item(itemId);
      return item ? [itemLabel(item)] : [];
    },
    [itemId, placeId, kind, sought],
  );
  const labels = found?.slice(0, MOST_LABELS);

  const printButton = labels?.[0] && (
    <Button icon={Printer} tone="primary" onClick={() => print()}>
      Print {count(labels.length, 'label')}
    </Button>
  );
  return (
    <Page title="Labels" actions={printButton}>
      <div className="card stack">
        {!itemId && !placeId && (
          <>
            <Segments label="Labels for" options={KINDS} value={kind} onChange={setKind} />
            <TextField
              name="q"
              label="Only those that match"
              type="search"
              value={query}
              onChange={setQuery}
              verbatim
            />
          </>
        )}
        <div className="pair">
          <SelectField
            name="format"
            label="Sheet"
            options={Object.entries(FORMATS).map(([key, { name }]) => [key, name])}
            onChange={(key) => setFormat(key as keyof typeof FORMATS)}
          />
          <TextField
            name="skip"
            label="Used labels to skip"
            inputMode="numeric"
            value={skip}
            onChange={(typed) => setSkip(typed.replace(/\D/g, '').slice(0, 2))}
          />
        </div>
        <p className="muted">Print at 100%, with no margins.</p>
      </div>
      {found && found.length > MOST_LABELS && (
        <Notice>These are the first {MOST_LABELS}. Search to print the others.</Notice>
      )}
      {!labels && <Loading />}
      {labels?.length === 0 && <Empty icon={Tag} title="Nothing to label" />}
      {labels?.[0] && <Sheets labels={labels} format={FORMATS[format]} skip={Number(skip)} />}
    </Page>
  );
}

async function find(view: View, kind: Kind, query: string): Promise<PrintedLabel[]> {
  if (kind === 'items') return (await search(view, query, 'all', MOST_LABELS + 1)).map(itemLabel);
  const words = searchWords(query);
  return placeLabels(
    view,
    (place) =>
      (kind === 'places' || place.kind === 'box') && words.every((word) => searchKey(place.path).includes(word)),
  );
}

function itemLabel({ code, name, partNumber }: ShownItem): PrintedLabel {
  return { code, title: name, detail: partNumber };
}

function placeLabels(
  { catalog }: View,
  wanted: (place: { id: string; kind: string; path: string }) => boolean,
): PrintedLabel[] {
  const places = catalog.locations().filter((place) => !isProvisional(place.id) && wanted(place));
  return places.map(({ code, name, parentId }) => ({ code, title: name, detail: pathOf(parentId, catalog) ?? '' }));
}
