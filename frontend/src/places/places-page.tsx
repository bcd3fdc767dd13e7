import { placeMatcher } from '@ainventory/contract';
import { MapPin, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AwaitingCatalog } from '../items/awaiting-catalog.tsx';
import { Page, Section } from '../shell/page.tsx';
import { useView, useWorkspace } from '../store/workspace.ts';
import { TextField } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Empty, Loading } from '../ui/states.tsx';
import { PlaceForm } from './place-form.tsx';
import { PlaceList } from './place-list.tsx';

const MOST_SHOWN = 200;

export function PlacesPage(): ReactNode {
  const { canChange } = useWorkspace();
  const [query, setQuery] = useState('');
  const places = useView(({ catalog }) => ({ listed: catalog.locations(), withGone: catalog.everyLocation() }));
  const all = places?.listed;
  const found = places?.listed.filter(placeMatcher(query, places.withGone)) ?? [];
  return (
    <Page title="Places" subtitle="Rooms, shelves and boxes">
      <div className="columns">
        <div className="card stack">
          {!all && <Loading />}
          {all?.length === 0 && (
            <AwaitingCatalog>
              <Empty icon={MapPin} title="No places yet" />
            </AwaitingCatalog>
          )}
          {all && (all.length > 20 || query) && (
            <TextField name="q" label="Search" type="search" value={query} onChange={setQuery} />
          )}
          {query && found.length === 0 && <Empty icon={SearchX} title="No place matches" />}
          <PlaceList places={found.slice(0, MOST_SHOWN)} />
          {found.length > MOST_SHOWN && (
            <p className="muted">And {count(found.length - MOST_SHOWN, 'more place')}: search to find them.</p>
          )}
        </div>
        {canChange && (
          <Section title="New place">
            <PlaceForm />
          </Section>
        )}
      </div>
    </Page>
  );
}
