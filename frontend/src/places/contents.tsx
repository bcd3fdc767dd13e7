import { pathOf, quantityAt } from '@ainventory/contract';
import { PackageOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { DIRECTIONS, type Direction, saveLines } from '../items/adjust-many.ts';
import { AmountField } from '../items/amount-field.tsx';
import { DetailFields } from '../items/detail-fields.tsx';
import { ItemLine } from '../items/item-list.tsx';
import { Section } from '../shell/page.tsx';
import { keyFor } from '../store/item-keys.ts';
import { isProvisional } from '../store/local-catalog.ts';
import { useView, useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Checkbox, Segments } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Empty, Loading } from '../ui/states.tsx';

const PAGE = 100;

/** Lists what a box or place holds, and lets the user adjust several of its items at once. */
export function Contents({ locationId, title }: { locationId: string; title?: string }): ReactNode {
  const workspace = useWorkspace();
  const [direction, setDirection] = useState<Direction>('take');
  const [amounts, setAmounts] = useState<Partial<Record<string, string>>>({});
  const [round, setRound] = useState(0);
  const [limit, setLimit] = useState(PAGE);
  const held = useView(
    async (view) => ({
      path: pathOf(locationId, view.catalog),
      items: await view.withKey(keyFor.place(locationId)),
    }),
    [locationId],
  );
  if (!held) return <Loading />;

  const chosen = held.items.filter(({ id }) => amounts[id] !== undefined);
  const setAmount = (id: string, amount: string | undefined): void => setAmounts({ ...amounts, [id]: amount });

  async function confirm(values: FormValues): Promise<void> {
    // A place that the server does not know yet is these items' usual one, which is the default.
    const place = isProvisional(locationId) ? undefined : locationId;
    await saveLines(
      workspace,
      direction,
      chosen.map(({ id }) => ({ itemId: id, locationId: place, amount: amounts[id] ?? '' })),
      values,
    );
    setAmounts({});
    setRound(round + 1);
  }

  return (
    <Section title={title ?? held.path ?? 'Contents'}>
      {held.items.length === 0 && (
        <Empty icon={PackageOpen} title="Nothing is kept here">
          Move stock here from an item's page.
        </Empty>
      )}
      <Form key={round} onSubmit={confirm} toastFailure>
        <ul className="list compact" aria-label="Contents">
          {held.items.slice(0, limit).map((item) => {
            const line = (
              <ItemLine item={{ ...item, location: null, stock: [] }} quantity={quantityAt(item, locationId)} />
            );
            const amount = amounts[item.id];
            return (
              <li key={item.id} className="stack tight">
                {workspace.canChange ? (
                  <Checkbox label={line} onChange={(isOn) => setAmount(item.id, isOn ? '1' : undefined)} />
                ) : (
                  <Link href={`/items/${item.id}`} className="row">
                    {line}
                  </Link>
                )}
                {amount !== undefined && (
                  <AmountField
                    name={`line${chosen.indexOf(item)}`}
                    label={`Amount of ${item.name}`}
                    hidesLabel
                    value={amount}
                    onChange={(typed) => setAmount(item.id, typed)}
                  />
                )}
              </li>
            );
          })}
        </ul>
        {held.items.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>Show more</Button>}
        {chosen.length > 0 && (
          <>
            <Segments label="Direction" options={DIRECTIONS} value={direction} onChange={setDirection} />
            <DetailFields />
            <SubmitButton>
              Confirm {count(chosen.length, 'line')} · {DIRECTIONS[direction]}
            </SubmitButton>
          </>
        )}
      </Form>
    </Section>
  );
}
