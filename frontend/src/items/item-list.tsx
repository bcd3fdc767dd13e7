import { shortfallOf, sortedByName, splitPath } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ShownItem } from '../store/view.ts';
import { count, formatAmount, formatQuantity } from '../ui/format.ts';

export function ItemList({ items, label }: { items: ShownItem[]; label: string }): ReactNode {
  return (
    <ul className="list links" aria-label={label}>
      {items.map((item) => (
        <li key={item.id}>
          <Link href={`/items/${item.id}`} className="row">
            <ItemLine item={item} />
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function ItemLine({ item, quantity = item.quantity }: { item: ShownItem; quantity?: number }): ReactNode {
  return (
    <>
      <span className="grow">
        <strong>{item.name}</strong>
        <span className="muted line">{[item.partNumber, placesOf(item)].filter(Boolean).join(' · ')}</span>
        <Shortfall item={item} />
      </span>
      <span className="tagged-amount">
        <Tags item={item} />
        <span className="amount">
          <data value={quantity}>{formatQuantity(quantity)}</data> <small>{item.unit}</small>
        </span>
      </span>
    </>
  );
}

function Shortfall({ item }: { item: ShownItem }): ReactNode {
  const missing = shortfallOf(item);
  if (missing === 0) return null;
  return (
    <span className="line warn-text">
      {formatAmount(missing, item.unit)} short of {formatQuantity(item.minimum ?? 0)}
    </span>
  );
}

/** Describes where the stock lies, the usual place first. An item with no stock shows its usual place. */
export function placesOf({ stock, locationId, location }: ShownItem): string | null {
  const placed = stock.filter((line) => line.locationId !== null);
  const first = placed.find((line) => line.locationId === locationId) ?? placed[0];
  if (!first) return location;
  return placed.length > 1 ? `${first.location} and ${count(placed.length - 1, 'more place')}` : first.location;
}

export function StockByPlace({ item }: { item: ShownItem }): ReactNode {
  return (
    <ul className="list compact" aria-label="Places">
      {sortedByName(item.stock, ({ location }) => splitPath(location ?? '')).map((line) => (
        <li key={line.locationId} className="row">
          <span className="grow">{line.location ?? 'No place'}</span>
          <span className="amount">{formatQuantity(line.quantity)}</span>
        </li>
      ))}
    </ul>
  );
}

export function Tags({ item }: { item: ShownItem }): ReactNode {
  return (
    <span className="tags">
      {item.hasPending && <span className="tag">Not sent</span>}
      {item.archived && <span className="tag">Archived</span>}
      {shortfallOf(item) > 0 && <span className="tag warn">Low</span>}
    </span>
  );
}
