// The merchant's own questions.
import { html } from 'hono/html';
import type { CustomFieldView } from '../../view.js';
import { answerControl } from '../controls.js';
import type { Copy } from '../copy/copy.js';
import { listField, listOptions, type Markup, section, textField } from './fields.js';

export function questionSection(copy: Copy, questions: CustomFieldView[]): Markup | null {
  if (questions.length === 0) return null;
  const fields = questions.map((question, index) => questionField(copy, question, index));
  return section('questions', copy.form.details, html`${fields}`);
}

function questionField({ form }: Copy, question: CustomFieldView, index: number): Markup {
  const mark = question.isOptional ? form.optional : undefined;
  const field = { id: answerControl(index), label: question.label, mark };
  if (question.type === 'dropdown') {
    const choices = question.options.map((label, place) => ({ value: String(place), label }));
    const options = listOptions(
      [{ value: '', label: form.choose }, ...choices],
      String(question.preset ?? ''),
    );
    return listField(field, options);
  }

  const { minimumLength, maximumLength, preset } = question;
  const isNumeric = question.type === 'numeric';
  const rules: string[] = [];
  if (isNumeric) rules.push(form.digitsOnly);
  if (minimumLength !== null) rules.push(form.shortest(minimumLength));
  if (maximumLength !== null) rules.push(form.longest(maximumLength));
  return textField(
    { ...field, hint: rules.join(' · ') },
    { value: preset, maxlength: maximumLength, inputmode: isNumeric && 'numeric', autocomplete: 'off' },
  );
}
