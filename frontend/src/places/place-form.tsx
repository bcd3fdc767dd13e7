import { kindInName, type Location, nameKey } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { v4 as uuid } from 'uuid';
import { useView, useWorkspace } from '../store/workspace.ts';
import { SelectField, TextField } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { FieldError } from '../ui/typed-number.ts';
import { useEdits } from '../ui/use-edits.ts';
import { placeOptions } from './place-options.ts';

const KINDS: [Location['kind'], string][] = [
  ['box', 'Box'],
  ['place', 'Room or shelf'],
];

interface PlaceFormProps {
  /** The form edits this place. Without it, the form adds a place. */
  place?: Location;
  initialName?: string;
  onSaved?: (locationId: string) => unknown;
  /** These buttons appear beside the one that saves. */
  children?: ReactNode;
}

export function PlaceForm({ place, initialName, onSaved, children }: PlaceFormProps): ReactNode {
  const { change, query } = useWorkspace();
  const parents = useView(({ catalog }) => placeOptions(catalog, place?.id), [place?.id]);
  const { field, changed, clear } = useEdits({
    name: place?.name ?? initialName,
    kind: place?.kind,
    parentId: place?.parentId ?? '',
  });
  if (!parents) return null;
  // A new place's kind follows its name until the user chooses one. A photo's suggestion is the label of a box.
  const kind = field('kind').value || (initialName === undefined && kindInName(field('name').value)) || 'box';

  async function save({ name = '', parentId }: FormValues): Promise<void> {
    const fields = { name, parentId: parentId || null, kind: kind as Location['kind'] };
    const isNamesake = (other: Location): boolean =>
      other.id !== place?.id && other.parentId === fields.parentId && nameKey(other.name) === nameKey(name);
    if (await query(({ catalog }) => catalog.locations().some(isNamesake)))
      throw new FieldError(
        'name',
        `This name is taken there.${place ? ' To make the two one place, merge them.' : ''}`,
      );

    const edited = Object.entries(fields).filter(([key]) => key in changed);
    if (place && edited.length === 0) return;
    const locationId = place?.id ?? uuid();
    await change(
      { done: `Saved ${name}` },
      place
        ? { type: 'location.update', locationId, fields: Object.fromEntries(edited) }
        : { type: 'location.create', locationId, location: fields },
    );
    if (onSaved) await onSaved(locationId);
    else clear();
  }

  return (
    <Form onSubmit={save} toastFailure>
      <TextField {...field('name')} label="Name" />
      <div className="pair">
        <SelectField {...field('kind')} value={kind} label="Kind" options={KINDS} />
        <SelectField {...field('parentId')} label="Inside" options={[['', 'Nothing'], ...parents]} />
      </div>
      <div className="actions">
        <SubmitButton>{place ? 'Save changes' : 'Add place'}</SubmitButton>
        {children}
      </div>
    </Form>
  );
}
