import {
  DEFAULT_SETTINGS,
  SECRET_ADDRESSES,
  type Section,
  type Settings,
  type SettingsView,
  settingsSchemas,
} from '@ainventory/contract';
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { ApiError, api, messageOf } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Checkbox, TextField } from '../ui/fields.tsx';
import { Form, type FormValues, SubmitButton } from '../ui/form.tsx';
import { Loading, Problem } from '../ui/states.tsx';
import { toast, toastError } from '../ui/toasts.tsx';
import { readNumber, writeNumber } from '../ui/typed-number.ts';

type Extra = Partial<ComponentProps<typeof TextField>>;

/** Draws the fields of a section, each by the type of its setting. */
export interface SettingFields<S extends Section> {
  values: Settings[S];
  field(name: keyof Settings[S] & string, label: string, extra?: Extra): ReactNode;
  secret(name: keyof (typeof SECRET_ADDRESSES)[S] & string, label: string): ReactNode;
}

interface SettingsFormProps<S extends Section> {
  section: S;
  canTest?: boolean;
  onSaved?: () => void;
  children: (fields: SettingFields<S>) => ReactNode;
}

export function SettingsForm<S extends Section>({
  section,
  canTest,
  onSaved,
  children,
}: SettingsFormProps<S>): ReactNode {
  const url = `/api/admin/settings/${section}`;
  // This is no `useResource`, whose reloading would redraw the form while someone types in it.
  const [view, setView] = useState<SettingsView<S>>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    if (!problem) api<SettingsView<S>>('GET', url).then(setView, (error) => setProblem(messageOf(error)));
  }, [url, problem]);

  if (problem) {
    return (
      <>
        <Problem>{problem}</Problem>
        <Button onClick={() => setProblem(undefined)}>Try again</Button>
      </>
    );
  }
  if (!view) return <Loading />;

  const submit = async (typed: FormValues): Promise<void> => {
    const body = { ...readDraft(section, typed), revision: view.revision };
    if (typed.intent === 'test')
      return toast((await api<{ message: string }>('POST', `${url}/test`, { body, retry: false })).message);
    try {
      const saved = await api<SettingsView<S>>('PUT', url, { body, retry: false });
      setView(saved);
      if (saved.warning) toastError(`The settings are saved. ${saved.warning}`);
      else toast('The settings are saved.');
      onSaved?.();
    } catch (error) {
      if (error instanceof ApiError && error.code === 'stale') setView(await api('GET', url));
      throw error;
    }
  };

  return (
    <Form key={view.revision} onSubmit={submit} toastFailure isLong>
      {children(fieldsOf(view))}
      <div className="actions">
        <SubmitButton>Save</SubmitButton>
        {canTest && <SubmitButton intent="test">Test</SubmitButton>}
      </div>
    </Form>
  );
}

function fieldsOf<S extends Section>({ values, secretsSet }: SettingsView<S>): SettingFields<S> {
  return {
    values,
    field(name, label, extra) {
      const value = values[name];
      if (typeof value === 'boolean') return <Checkbox name={name} label={label} defaultChecked={value} />;
      const shape: Extra = Array.isArray(value)
        ? { rows: 2, defaultValue: value.join('\n') }
        : { defaultValue: typeof value === 'number' ? writeNumber(value) : String(value) };
      return (
        <TextField
          name={name}
          label={label}
          verbatim
          inputMode={typeof value === 'number' ? 'decimal' : undefined}
          {...shape}
          {...extra}
        />
      );
    },
    secret(name, label) {
      const isSet = secretsSet.includes(name);
      return (
        <div>
          <TextField
            name={name}
            label={label}
            type="password"
            autoComplete="new-password"
            hint={isSet ? 'One is stored. Leave this empty to keep it.' : 'None is stored.'}
          />
          {isSet && <Checkbox name={`remove-${name}`} label="Remove the stored one" />}
        </div>
      );
    },
  };
}

function readDraft(section: Section, typed: FormValues): { values: unknown; secrets: object } {
  const values = Object.entries(DEFAULT_SETTINGS[section]).map(([name, example]) => {
    const text = typed[name];
    if (typeof example === 'boolean') return [name, text !== undefined];
    if (typeof example === 'number') return [name, readNumber(name, text)];
    return [name, Array.isArray(example) ? text?.split('\n').filter((line) => line.trim()) : text];
  });
  const secrets = Object.keys(SECRET_ADDRESSES[section]).map((name) => [
    name,
    typed[name] || (typed[`remove-${name}`] ? null : undefined),
  ]);
  return { values: settingsSchemas[section].parse(Object.fromEntries(values)), secrets: Object.fromEntries(secrets) };
}
