import type { Mistake } from '@feedwright/client';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox';
import type { Labelled } from '../ui/field-frame';
import { Select, type Option } from '../ui/select';
import { TextField } from '../ui/text-field';
import type { Setting } from './setting';
import { isSame } from './setup';

export function Mistakes({ of }: { of: Mistake[] }): ReactNode {
  return of.map(({ message }, place) => (
    <p key={place} role="alert" className="field-error mistake">
      {message}
    </p>
  ));
}

/** How a value is typed. Text that is none is passed on all the same, and `define` says what is wrong with it. */
export interface Spelling<Value> {
  read: (text: string) => Value;
  write: (value: Value) => string;
}

export const TEXT: Spelling<string> = { read: (text) => text, write: (text) => text };
export const COUNT: Spelling<number> = { read: Number, write: String };
export const PERCENT: Spelling<string> = {
  read: (text) => (text === 'off' ? text : `${text.replace('%', '').replace(',', '.').trim()}%`),
  write: (value) => value.replace('%', ''),
};
export const LINES: Spelling<string[]> = {
  read: (text) => text.split('\n').flatMap((line) => line.trim() || []),
  write: (lines) => lines.join('\n'),
};

interface TypedProps<Value> extends Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> {
  setting: Setting<Value>;
  as: Spelling<Value>;
  /** What an empty box means. Default: no such setting. */
  empty?: Value;
}

export function TypedSetting<Value>({ setting, as, empty, ...props }: TypedProps<Value>): ReactNode {
  const [typed, setTyped] = useState('');
  const read = (text: string): Value | undefined => (text.trim() === '' ? empty : as.read(text));
  const { value } = setting;
  return (
    <div className="field">
      <TextField
        {...props}
        // What was typed stays as it is, such as a last line that is still empty, unless the setting has moved on.
        value={isSame(read(typed), value) ? typed : value === undefined ? '' : as.write(value)}
        onChange={(text) => {
          setTyped(text);
          setting.set(read(text));
        }}
      />
      <Mistakes of={setting.mistakes} />
    </div>
  );
}

interface ChosenProps<Value> extends Labelled {
  setting: Setting<Value>;
  choices: (readonly [value: Value | undefined, label: string])[];
}

/** A value that is none of the choices is offered too, so that it shows and stays. */
export function ChosenSetting<Value>({ setting, choices, ...labelled }: ChosenProps<Value>): ReactNode {
  const { value } = setting;
  const isUsual = value === undefined || choices.some(([one]) => isSame(one, value));
  const all = isUsual ? choices : [[value, [value].flat().join(', ')] as const, ...choices];
  const options: Option[] = all.map(([, label], place) => ({ id: String(place), label }));
  return (
    <div className="field">
      <Select
        {...labelled}
        options={options}
        value={String(all.findIndex(([one]) => isSame(one, value)))}
        onChange={(place) => setting.set(all[Number(place)]?.[0])}
      />
      <Mistakes of={setting.mistakes} />
    </div>
  );
}

export function TickedSetting({
  setting,
  children,
}: {
  setting: Setting<boolean | string>;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="field">
      <Checkbox isSelected={Boolean(setting.value)} onChange={(yes) => setting.set(yes || undefined)}>
        {children}
      </Checkbox>
      <Mistakes of={setting.mistakes} />
    </div>
  );
}

interface NameProps extends Labelled {
  value: string;
  mistakeIn: (name: string) => string | undefined;
  onChange: (name: string) => void;
}

/** Other settings are filed under a name, so one that cannot be used stays in the box, and stops its form. */
export function NameField({ value, mistakeIn, onChange, ...labelled }: NameProps): ReactNode {
  const [unusable, setUnusable] = useState<{ typed: string; insteadOf: string }>();
  const typed = unusable?.insteadOf === value ? unusable.typed : value;
  const mistake = mistakeIn(typed);
  return (
    <div className="field">
      <TextField
        {...labelled}
        value={typed}
        isInvalid={mistake !== undefined}
        onBlur={() => typed !== value && !mistake && onChange(typed)}
        onChange={(name) => {
          setUnusable(mistakeIn(name) ? { typed: name, insteadOf: value } : undefined);
          if (!mistakeIn(name)) onChange(name);
        }}
      />
      <Mistakes of={mistake ? [{ path: [], message: mistake }] : []} />
    </div>
  );
}
