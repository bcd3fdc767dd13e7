import type { Category } from '@ainventory/contract';
import { Pencil, Plus, Tags, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { SelectField, TextField } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Empty } from '../ui/states.tsx';

const URL = '/api/admin/categories';

type Listed = Category & { items: number };

export function CategoryManager(): ReactNode {
  const list = useResource<{ categories: Listed[] }>(URL);
  const [dialog, setDialog] = useState<ReactNode>();

  function close(): void {
    setDialog(undefined);
    void list.reload();
  }

  async function add({ name }: FormValues, form: HTMLFormElement): Promise<void> {
    await api('POST', URL, { body: { name }, retry: false });
    form.reset();
    void list.reload();
  }

  return (
    <div className="card stack">
      <Form onSubmit={add}>
        <TextField name="name" label="New category" after={<SubmitButton icon={Plus}>Add</SubmitButton>} />
      </Form>
      <Loaded resource={list}>
        {({ categories }) =>
          categories.length === 0 ? (
            <Empty icon={Tags} title="No categories yet" />
          ) : (
            <ul className="list compact" aria-label="Categories">
              {categories.map((category) => (
                <li key={category.id} className="row">
                  <strong className="grow">{category.name}</strong>
                  <span className="muted">{count(category.items, 'item')}</span>
                  <Button
                    icon={Pencil}
                    tone="quiet"
                    label={`Rename ${category.name}`}
                    onClick={() => setDialog(<Rename category={category} onClose={close} />)}
                  />
                  <Button
                    icon={Trash2}
                    tone="quiet"
                    label={`Delete ${category.name}`}
                    onClick={() => setDialog(<Delete category={category} all={categories} onClose={close} />)}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {dialog}
    </div>
  );
}

function Rename({ category, onClose }: { category: Listed; onClose: () => void }): ReactNode {
  const rename = ({ name }: FormValues): Promise<unknown> => api('PUT', `${URL}/${category.id}`, { body: { name } });
  return (
    <FormDialog title={`Rename ${category.name}`} action="Rename" onSubmit={rename} onClose={onClose}>
      <TextField name="name" label="Name" defaultValue={category.name} autoFocus />
    </FormDialog>
  );
}

function Delete({ category, all, onClose }: { category: Listed; all: Listed[]; onClose: () => void }): ReactNode {
  const others = all.filter(({ id }) => id !== category.id).map(({ id, name }): [string, string] => [id, name]);
  const remove = ({ moveTo = '' }: FormValues): Promise<unknown> =>
    api('DELETE', `${URL}/${category.id}?moveTo=${moveTo}`, { retry: false });
  return (
    <FormDialog title={`Delete ${category.name}?`} action="Delete" destructive onSubmit={remove} onClose={onClose}>
      {category.items > 0 && (
        <SelectField
          name="moveTo"
          label={`Move its ${count(category.items, 'item')} to`}
          options={[['none', 'No category'], ...others]}
        />
      )}
    </FormDialog>
  );
}
