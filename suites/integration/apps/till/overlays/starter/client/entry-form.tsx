import type { ReactNode, SyntheticEvent } from 'react';

interface Props {
  /** Each field's label, by its name. */
  fields: Record<string, string>;
  button: string;
  onEnter(values: Record<string, string>): void;
}

/** The scanner types like a keyboard and then presses Enter, so the fields empty themselves for the next scan. */
export function EntryForm({ fields, button, onEnter }: Props): ReactNode {
  function submit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [
      name,
      String(value).trim(),
    ]);
    event.currentTarget.reset();
    onEnter(Object.fromEntries(entries));
  }

  return (
    <form onSubmit={submit}>
      {Object.entries(fields).map(([name, label]) => (
        <label key={name}>
          {label}
          <input name={name} type={name === 'pin' ? 'password' : 'text'} autoComplete="off" />
        </label>
      ))}
      <button type="submit">{button}</button>
    </form>
  );
}
