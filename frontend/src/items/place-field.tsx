import { pathOf, presentPlace, sortedByName, splitPath } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { isProvisional } from '../store/local-catalog.ts';
import type { ShownItem } from '../store/view.ts';
import { useView } from '../store/workspace.ts';
import { SelectField } from '../ui/fields.tsx';

/** This choice stands for `newPath`. No id of a place has a space in it. */
export const NEW_PLACE = 'new place';

interface PlaceFieldProps {
  name: string;
  label: string;
  item: ShownItem;
  /** Stock can also be added to the usual place when there is none there. */
  isAdding: boolean;
  /** The id of the place that the user chose, or '' for no place. */
  chosen: string | undefined;
  onChoose: (place: string) => void;
  /** This place, which the server does not have yet, is offered too. */
  newPath?: string;
}

/** Asks which of an item's places is meant, but only when there is a choice. A chosen place stays, also when it runs empty. */
export function PlaceField(props: PlaceFieldProps): ReactNode {
  const { name, label, item, isAdding, chosen: wanted, onChoose, newPath } = props;
  // A provisional id ends with the sync. It stands for the usual place, which is the default.
  const named = isProvisional(wanted ?? null) ? undefined : wanted;
  // A chosen place that is merged or removed gives way to the one that has its contents.
  const catalog = useView((view) => view.catalog);
  const chosen = named && catalog ? (presentPlace(named, catalog) ?? '') : named;
  const chosenPath = catalog && pathOf(chosen || null, catalog);

  const lines = isAdding && item.locationId !== null ? [item, ...item.stock] : item.stock;
  const places = new Map(lines.map((line) => [line.locationId ?? '', line.location ?? 'No place']));
  if (newPath) {
    // The new place can be refused, so there must be another to choose.
    if (places.size === 0) places.set('', 'No place');
    places.set(NEW_PLACE, newPath);
  }
  if (chosen !== undefined && !places.has(chosen)) places.set(chosen, chosenPath ?? 'No place');
  const usual = item.locationId ?? '';
  const value = chosen ?? (places.has(usual) ? usual : [...places.keys()][0]);

  if (places.size < 2) {
    const isOwnChoice = chosen !== undefined || (isAdding && value !== usual);
    return value !== undefined && isOwnChoice && <input type="hidden" name={name} value={value} />;
  }
  const options = sortedByName(places, ([, path]) => splitPath(path));
  return <SelectField name={name} label={label} options={options} value={value} onChange={onChoose} />;
}

/**
 * Returns undefined to leave the place to the stock rules. They default to the usual place, the only one that can be
 * provisional.
 */
export function readPlace(value: string | undefined): string | null | undefined {
  return value === undefined || isProvisional(value) ? undefined : value || null;
}

/**
 * Returns where stock is added when nobody is asked. An item with no usual place gets it where its other stock lies.
 */
export function placeToAdd({ locationId, stock }: ShownItem): string | undefined {
  const isUsual = locationId !== null || stock.some((line) => line.locationId === null);
  return isUsual ? undefined : (stock[0]?.locationId ?? undefined);
}
