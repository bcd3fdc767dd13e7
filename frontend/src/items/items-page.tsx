import { FileSpreadsheet, PackageOpen, Plus, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import { MoreLinks } from '../shell/navigation.tsx';
import { Page } from '../shell/page.tsx';
import type { Shelf } from '../store/listing.ts';
import { search } from '../store/queries.ts';
import { useView, useWorkspace } from '../store/workspace.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Segments, TextField } from '../ui/fields.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { AwaitingCatalog } from './awaiting-catalog.tsx';
import { ItemList } from './item-list.tsx';
import { ShoppingListButton } from './shopping-list-button.tsx';

const PAGE = 50;
const SHELVES: Record<Shelf, string> = { all: 'All', low: 'Low stock', archived: 'Archived' };
const NOTHING: Record<Shelf, string> = {
  all: 'No items yet',
  low: 'Nothing is below its minimum',
  archived: 'Nothing is archived',
};

export function ItemsPage(): ReactNode {
  const { canChange } = useWorkspace();
  const [parameters, setParameters] = useSearchParams();
  const [query, setQuery] = useState(parameters.get('q') ?? '');
  const shelf = (Object.keys(SHELVES) as Shelf[]).find((name) => name === parameters.get('shelf')) ?? 'all';
  const [limit, setLimit] = useState(PAGE);
  const sought = useSettled(query);
  const items = useView((view) => search(view, sought, shelf, limit + 1), [sought, shelf, limit]);

  /** The search is also kept in the address, so that Back from an item returns to the same list. */
  function show(nextQuery: string, nextShelf: Shelf): void {
    setQuery(nextQuery);
    setLimit(PAGE);
    setParameters({ q: nextQuery, shelf: nextShelf }, { replace: true });
  }

  const actions = (
    <>
      <LinkButton href="/import" icon={FileSpreadsheet} label="Import and export" />
      {canChange && (
        <LinkButton href="/new-item" icon={Plus} tone="primary">
          New item
        </LinkButton>
      )}
    </>
  );
  return (
    <Page title="Items" actions={actions}>
      <TextField
        name="q"
        label="Search"
        type="search"
        placeholder="Name, number, place or category"
        value={query}
        onChange={(text) => show(text, shelf)}
        verbatim
      />
      <Segments label="Show" options={SHELVES} value={shelf} onChange={(next) => show(query, next)} />
      <MoreLinks />
      {shelf === 'low' && Boolean(sought || items?.length) && <ShoppingListButton />}
      {!items && <Loading />}
      {items?.length === 0 && (
        <AwaitingCatalog>
          <Empty icon={query ? SearchX : PackageOpen} title={query ? 'No item matches' : NOTHING[shelf]}>
            {!query && shelf === 'all' && canChange && <Link href="/import">Import a spreadsheet</Link>}
            {query && (
              <Link href={`/audit?${new URLSearchParams({ q: query })}`}>Search recipients, serials and notes</Link>
            )}
          </Empty>
        </AwaitingCatalog>
      )}
      {items && items.length > 0 && (
        <div className="card">
          <ItemList items={items.slice(0, limit)} label="Items" />
        </div>
      )}
      {items && items.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>Show more</Button>}
    </Page>
  );
}
