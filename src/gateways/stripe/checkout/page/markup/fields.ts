// The small pieces that the form is made of.
import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;

export interface Field {
  id: string;
  label: string;
  /** The word that marks the field as optional. */
  mark?: string;
  hint?: string;
}

export interface Choice {
  value: string;
  label: string;
}

/** An attribute that is undefined, null or false is left out. */
type Attributes = Record<string, string | number | boolean | null | undefined>;

export function attributes(given: Attributes): Markup[] {
  return Object.entries(given).flatMap(([name, value]) => {
    if (value === undefined || value === null || value === false) return [];
    return [value === true ? html` ${name}` : html` ${name}="${value}"`];
  });
}

/** The page's script fills it in. */
export function errorSlot(control: string): Markup {
  return html`<p class="error" id="${control}-error"></p>`;
}

export function textField(field: Field, extra: Attributes = {}): Markup {
  return labelled(field, html`<input${attributes({ ...identity(field), ...extra })}>`);
}

export function listOptions(choices: Choice[], chosen: string | undefined): Markup {
  const options = choices.map(
    ({ value, label }) => html`<option${attributes({ value, selected: value === chosen })}>${label}</option>`,
  );
  return html`${options}`;
}

export function listField(field: Field, options: Markup): Markup {
  return labelled(field, html`<select${attributes(identity(field))}>${options}</select>`);
}

export function checkbox(id: string, label: string, checked = false): Markup {
  return html`<div class="field" id="${id}-field">
    <label class="check">
      <input type="checkbox"${attributes({ ...identity({ id, label }), checked })}>
      <span class="written">${label}</span>
    </label>
    ${errorSlot(id)}
  </div>`;
}

/** The id lets a redraw recognise the section when others come or go. */
export function section(id: string, title: string, content: Markup): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title}</h2>
    ${content}
  </section>`;
}

export function merchantText(text: string | null): Markup | null {
  return text === null ? null : html`<p class="note written">${text}</p>`;
}

function identity({ id, hint }: Field): Attributes {
  return { id, name: id, 'aria-describedby': hint ? `${id}-hint ${id}-error` : `${id}-error` };
}

function labelled({ id, label, mark, hint }: Field, control: Markup): Markup {
  return html`<div class="field" id="${id}-field">
    <label for="${id}">${label}${mark && html` <span class="quiet">(${mark})</span>`}</label>
    ${control}
    ${errorSlot(id)}
    ${hint && html`<p class="quiet" id="${id}-hint">${hint}</p>`}
  </div>`;
}
