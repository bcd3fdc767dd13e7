import { type ChangeEvent, type FocusEvent, type HTMLAttributes, type ReactNode, useId, useState } from 'react';
import { useFieldMessage } from './form.tsx';

type TextBox = HTMLInputElement | HTMLTextAreaElement;

interface TextFieldProps {
  name: string;
  label: string;
  value?: string;
  defaultValue?: string;
  onChange?: (value: string) => void;
  onFocus?: (event: FocusEvent<TextBox>) => void;
  type?: string;
  inputMode?: HTMLAttributes<TextBox>['inputMode'];
  autoComplete?: string;
  autoFocus?: boolean;
  className?: string;
  hint?: string;
  /** A problem that was found before the form is submitted. */
  problem?: string;
  placeholder?: string;
  /** Makes it a text area of this many lines. */
  rows?: number;
  /** This stops a phone from correcting or capitalising the text. */
  verbatim?: boolean;
  suggestions?: string[];
  /** Controls on either side of the input. */
  before?: ReactNode;
  after?: ReactNode;
}

export function TextField({
  label,
  defaultValue,
  onChange,
  type = 'text',
  className = 'field',
  hint,
  problem,
  rows,
  verbatim,
  suggestions,
  before,
  after,
  ...props
}: TextFieldProps): ReactNode {
  const message = useFieldMessage(props.name) ?? problem;
  const id = useId();
  // A new default must not change the text under its user.
  const [firstDefault] = useState(defaultValue);
  const note = message || hint;
  const box = {
    id,
    defaultValue: firstDefault,
    autoComplete: 'off',
    'aria-invalid': message ? true : undefined,
    'aria-describedby': note ? `${id}-note` : undefined,
    onChange: ({ currentTarget }: ChangeEvent<TextBox>) => onChange?.(currentTarget.value),
    ...(verbatim && { autoCapitalize: 'none', autoCorrect: 'off', spellCheck: false }),
    ...props,
  };
  return (
    <div className={className}>
      <label htmlFor={id}>{label}</label>
      <div className="control">
        {before}
        {rows ? <textarea rows={rows} {...box} /> : <input type={type} list={suggestions && `${id}-list`} {...box} />}
        {after}
      </div>
      {suggestions && (
        <datalist id={`${id}-list`}>
          {[...new Set(suggestions)].map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {note && (
        <span id={`${id}-note`} className={message ? 'field-problem' : 'field-hint'}>
          {note}
        </span>
      )}
    </div>
  );
}

interface SelectProps {
  name: string;
  label: string;
  options: [value: string, text: string][];
  value?: string;
  defaultValue?: string;
  onChange?: (value: string) => void;
}

/** This is the browser's own select, because phones have a good picker for it. */
export function SelectField({ name, label, options, value, defaultValue, onChange }: SelectProps): ReactNode {
  const id = useId();
  const message = useFieldMessage(name);
  const problem = message ? { 'aria-invalid': true, 'aria-describedby': `${id}-problem` } : {};
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        name={name}
        value={value}
        defaultValue={defaultValue}
        {...problem}
        onChange={({ target }) => onChange?.(target.value)}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      {message && (
        <span id={`${id}-problem`} className="field-problem">
          {message}
        </span>
      )}
    </div>
  );
}

interface CheckboxProps {
  name?: string;
  label: ReactNode;
  checked?: boolean;
  defaultChecked?: boolean;
  onChange?: (checked: boolean) => void;
}

export function Checkbox({ label, onChange, ...props }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...props} onChange={({ target }) => onChange?.(target.checked)} />
      {label}
    </label>
  );
}

interface SegmentsProps<Value extends string> {
  label: string;
  options: Partial<Record<Value, string>>;
  /** Undefined until one is chosen. */
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** A row of radio buttons, as one bar. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}
