import { type Location, pathOf, placeMatcher, placesWithin, survivorOf } from '@ainventory/contract';
import { isProvisional } from '../store/local-catalog.ts';
import { search } from '../store/queries.ts';
import type { ShownItem, View } from '../store/view.ts';
import type { PrintedLabel } from './sheet.tsx';

export const KINDS = { boxes: 'Boxes', places: 'All places', items: 'Items' } as const;

export interface LabelFilter {
  kind: keyof typeof KINDS;
  query: string;
  /** The id of the place that they must be in, or '' for anywhere. */
  within: string;
}

/** The first labels that fit the filter, by name. */
export async function findLabels(
  view: View,
  { kind, query, within }: LabelFilter,
  limit: number,
): Promise<PrintedLabel[]> {
  if (kind === 'items') return (await search(view, query, 'all', limit, within)).map(itemLabel);
  const fits = placeMatcher(query, view.catalog.everyLocation());
  const allowed = within && placesWithin(new Set([within]), view.catalog.everyLocation());
  return view.catalog
    .locations()
    .filter((place) => !isProvisional(place.id) && (kind === 'places' || place.kind === 'box'))
    .filter((place) => (!allowed || allowed.has(place.id)) && fits(place))
    .slice(0, limit)
    .map((place) => placeLabel(view, place));
}

/** The labels of these items and places, each once. */
export async function labelsOf(view: View, itemIds: string[], placeIds: string[]): Promise<PrintedLabel[]> {
  const places = placeIds
    .flatMap((id) => survivorOf(id, view.catalog) ?? [])
    .filter(({ id, gone }) => !gone && !isProvisional(id));
  const labels = [...(await view.items(itemIds)).map(itemLabel), ...places.map((place) => placeLabel(view, place))];
  return [...new Map(labels.map((label) => [label.code, label])).values()];
}

function itemLabel({ code, name, partNumber }: ShownItem): PrintedLabel {
  return { code, title: name, detail: partNumber };
}

function placeLabel({ catalog }: View, { code, name, parentId }: Location): PrintedLabel {
  return { code, title: name, detail: pathOf(parentId, catalog) ?? '' };
}
