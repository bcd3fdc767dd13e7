import { type ItemFields, nameKey } from '@ainventory/contract';
import type { ReactNode } from 'react';
import { isProvisional, type LocalCatalog } from '../store/local-catalog.ts';
import { useView } from '../store/workspace.ts';
import { TextField } from '../ui/fields.tsx';
import type { FormValues } from '../ui/form.tsx';
import { readNumber } from '../ui/typed-number.ts';
import type { Edits } from '../ui/use-edits.ts';

/** The fields that adding and editing an item share. `children` come after the ones that name it. */
export function ItemFieldset({ field, children }: { field: Edits['field']; children?: ReactNode }): ReactNode {
  const known = useView(({ catalog }) => ({
    categories: catalog.categories().map(({ name }) => name),
    paths: catalog.locations().map(({ path }) => path),
  }));
  return (
    <>
      <TextField {...field('name')} label="Name" />
      <div className="pair">
        <TextField {...field('partNumber')} label="Part number" verbatim />
        <TextField {...field('category')} label="Category" suggestions={known?.categories ?? []} />
        {children}
        <TextField {...field('unit')} label="Unit" placeholder="pcs, m, kg" verbatim />
        <TextField {...field('minimum')} label="Minimum" inputMode="decimal" />
      </div>
      <TextField
        {...field('location')}
        label="Usual place"
        hint="A new place is made as you name it, such as Lab / Drawer 3."
        suggestions={known?.paths ?? []}
      />
      <TextField {...field('description')} label="Description" rows={2} />
    </>
  );
}

/** Turns typed values into an operation's fields. What exists is named by id, so that renaming it breaks no queue. */
export function readItemFields(values: FormValues, catalog: LocalCatalog): ItemFields {
  const { name, partNumber, unit, description, category, location, minimum } = values;
  const fields: ItemFields = { name, partNumber, unit, description };
  if (minimum !== undefined) fields.minimum = readNumber('minimum', minimum) ?? null;
  if (category !== undefined) {
    const categoryId = nameKey(category) ? catalog.categoryId(category) : null;
    Object.assign(fields, isProvisional(categoryId) ? { category } : { categoryId });
  }
  if (location !== undefined) {
    const locationId = catalog.locationId(location);
    Object.assign(fields, isProvisional(locationId) ? { location } : { locationId });
  }
  return fields;
}
