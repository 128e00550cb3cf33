const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** HTML that is safe to send. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

function render(value: unknown): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(render).join('');
  if (value === undefined || value === false) return '';
  return String(value).replace(/[&<>"']/g, (character) => ESCAPES[character] ?? character);
}

/** Escapes every value that is not itself `Markup`. */
export function markup(parts: TemplateStringsArray, ...values: unknown[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(''));
}

export function table(headings: readonly string[], rows: readonly unknown[][], whenEmpty: string): Markup {
  if (rows.length === 0) return markup`<p class="quiet">${whenEmpty}</p>`;
  return markup`<table>
    <thead><tr>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

export function field(label: string, name: string, type = 'text', value: unknown = ''): Markup {
  return markup`<label>${label}<input name="${name}" type="${type}" value="${value}" required></label>`;
}

/** A form that assets/forms.js sends as JSON. `call` reads like "POST /api/session". */
export function apiForm(call: string, button: string, fields: readonly Markup[] = [], next = ''): Markup {
  return markup`<form data-call="${call}" data-next="${next}">
    ${fields}<button>${button}</button><output role="alert"></output>
  </form>`;
}
