import { isSameUnit } from '@ainventory/contract';
import { ScanLine, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { DIRECTIONS, saveLines } from '../items/adjust-many.ts';
import { AmountField, wrongUnit } from '../items/amount-field.tsx';
import { DetailFields } from '../items/detail-fields.tsx';
import { Tags } from '../items/item-list.tsx';
import { PlaceField, readPlace } from '../items/place-field.tsx';
import { Section } from '../shell/page.tsx';
import type { ShownItem } from '../store/view.ts';
import { useOutbox, useView, useWorkspace } from '../store/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Checkbox, Segments } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { count, formatAmount } from '../ui/format.ts';
import { useObservable } from '../ui/observable.ts';
import { Empty } from '../ui/states.tsx';
import type { BatchLine } from './batch.ts';
import { useScanner } from './scanner.ts';

export function BatchCard(): ReactNode {
  const workspace = useWorkspace();
  const scanner = useScanner();
  const { batch } = scanner;
  const { direction, savesAtOnce, lines, details } = useObservable(batch.state);
  const hasSaved = useObservable(scanner.saved).length > 0;

  const itemIds = lines.map(({ itemId }) => itemId);
  const items = useView((view) => view.items(itemIds), [itemIds.join()]);
  const itemOf = (id: string): ShownItem | undefined => items?.find((item) => [item.id, ...item.aliases].includes(id));

  /** Points out, once for each line, that someone has changed the item's unit since the scan. */
  function checkUnit({ key, itemId, unit }: BatchLine, index: number): void {
    const item = itemOf(itemId);
    if (!item || unit === undefined || isSameUnit(unit, item.unit)) return;
    batch.editLine(key, { unit: item.unit });
    throw wrongUnit(`line${index}`, unit, item);
  }

  async function save(values: FormValues): Promise<void> {
    const confirmed = { ...batch.present(), direction };
    const placed = confirmed.lines.map((line) => ({
      ...line,
      locationId: readPlace(values[`place ${line.key}`] ?? line.place),
    }));
    placed.forEach(checkUnit);
    if (placed.length > 0) await saveLines(workspace, direction, placed, values);
    batch.removeSaved(confirmed);
  }

  /** The save takes its turn among the scans, so a scan that arrives meanwhile starts the next batch. */
  const confirm = (values: FormValues): Promise<void> => scanner.inTurn(() => batch.saveInOneTab(() => save(values)));

  return (
    <Section title="Batch">
      <Segments
        label="Direction"
        options={DIRECTIONS}
        value={direction}
        onChange={(next) => batch.update({ direction: next })}
      />
      {lines.length === 0 ? (
        <>
          <Checkbox
            label="Save each scan at once"
            defaultChecked={savesAtOnce}
            onChange={(isOn) => batch.update({ savesAtOnce: isOn })}
          />
          {savesAtOnce && hasSaved ? (
            <SavedScans />
          ) : (
            <Empty icon={ScanLine} title="Scan one thing after another">
              {savesAtOnce
                ? 'Each scan changes the stock straight away.'
                : 'Repeats add up. Nothing is saved until you confirm.'}
            </Empty>
          )}
        </>
      ) : (
        <Form onSubmit={confirm} toastFailure ignoresEnter>
          <ul className="list">
            {lines.map((line, index) => (
              <Line
                key={line.key}
                line={line}
                index={index}
                item={itemOf(line.itemId)}
                isAdding={direction === 'add'}
              />
            ))}
          </ul>
          <DetailFields
            typed={details}
            onType={(name, text) => batch.update({ details: { ...details, [name]: text } })}
          />
          <SubmitButton>
            Confirm {count(lines.length, 'line')} · {DIRECTIONS[direction]}
          </SubmitButton>
        </Form>
      )}
    </Section>
  );
}

function SavedScans(): ReactNode {
  const saved = useObservable(useScanner().saved).slice(0, 20);
  const states = new Map(useOutbox()?.entries.map(({ operation, state }) => [operation.id, state]));
  return (
    <ul className="list compact" aria-label="Saved scans">
      {saved.map(({ operationId, text }) => {
        const state = states.get(operationId);
        return (
          <li key={operationId} className="row">
            <span className="grow">{text}</span>
            {state === 'failed' ? (
              <span className="tag warn">Refused</span>
            ) : (
              state && <span className="tag">Not sent</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

interface LineProps {
  line: BatchLine;
  index: number;
  item: ShownItem | undefined;
  isAdding: boolean;
}

function Line({ line: { key, name, amount, details, place }, index, item, isAdding }: LineProps): ReactNode {
  const { batch } = useScanner();
  const facts = Object.entries(details).flatMap(([kind, text]) => (text ? `${kind} ${text}` : []));
  return (
    <li className="stack tight">
      <div className="row">
        <span className="grow">
          <strong>{name}</strong>
          <span className="muted line">
            {[...(item ? [`${formatAmount(item.quantity, item.unit)} in stock`] : []), ...facts].join(' · ')}
          </span>
          {item?.archived && isAdding && <span className="line warn-text">Confirming brings it back.</span>}
        </span>
        {item && <Tags item={item} />}
        <Button icon={X} tone="quiet" label={`Remove ${name}`} onClick={() => batch.remove(key)} />
      </div>
      {item && (
        <PlaceField
          name={`place ${key}`}
          label={`Place of ${name}`}
          item={item}
          isAdding={isAdding}
          chosen={place}
          onChoose={(next) => batch.editLine(key, { place: next })}
        />
      )}
      <AmountField
        name={`line${index}`}
        label={`Amount of ${name}`}
        hidesLabel
        value={amount}
        onChange={(typed) => batch.editLine(key, { amount: typed, unit: item?.unit })}
      />
    </li>
  );
}
