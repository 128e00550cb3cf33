// What the buyer fills in, in the order of the page.
import { html } from 'hono/html';
import type { CheckoutView, FormView } from '../../view.js';
import { CONTROLS } from '../controls.js';
import type { Copy } from '../copy/copy.js';
import { billingSection, deliverySection, shippingSection } from './addresses.js';
import { checkbox, type Markup, merchantText, section, textField } from './fields.js';
import { methodSection } from './methods.js';
import { questionSection } from './questions.js';

/** The simulator checks the entries, so that errors come in the page's language rather than the browser's. */
export function formMarkup(copy: Copy, view: CheckoutView): Markup {
  return html`<form id="payment" method="post" novalidate>
    ${contactSection(copy, view.form)}
    ${shippingSection(copy, view)}
    ${deliverySection(copy, view)}
    ${questionSection(copy, view.form.customFields)}
    ${methodSection(copy, view.form)}
    ${billingSection(copy, view)}
    ${businessSection(copy, view.form)}
    ${closing(copy, view)}
  </form>`;
}

function contactSection({ form: words }: Copy, form: FormView): Markup {
  const email = textField(
    { id: CONTROLS.email, label: words.email },
    { type: 'email', autocomplete: 'email', value: form.lockedEmail, readonly: form.lockedEmail !== null },
  );
  const phone = textField({ id: CONTROLS.phone, label: words.phone }, { type: 'tel', autocomplete: 'tel' });
  const news = checkbox(CONTROLS.news, words.marketing);
  return section(
    'contact',
    words.contact,
    html`${email}${form.offersMarketing && news}${form.asksPhone && phone}`,
  );
}

function businessSection({ form: words }: Copy, { taxId }: FormView): Markup | null {
  if (taxId === 'none') return null;
  const content = html`${taxId === 'optional' && checkbox(CONTROLS.asBusiness, words.asBusiness)}
    <div class="pair">
      ${textField({ id: CONTROLS.businessName, label: words.businessName }, { autocomplete: 'organization' })}
      ${textField({ id: CONTROLS.businessNumber, label: words.taxId }, { autocomplete: 'off' })}
    </div>`;
  return section('company', words.business, content);
}

function closing(copy: Copy, view: CheckoutView): Markup {
  const { texts, requiresTerms, button } = view.form;
  const terms = requiresTerms
    ? checkbox(CONTROLS.agreement, texts.terms ?? copy.form.terms(view.merchant))
    : merchantText(texts.terms);
  return html`<div class="stack" id="closing">
    ${terms}
    ${merchantText(texts.submit)}
    <p class="error" id="${CONTROLS.general}-error" role="alert"></p>
    <button class="primary" data-testid="hosted-payment-submit-button">${copy.buttons[button]}</button>
    ${merchantText(texts.afterSubmit)}
    ${smallPrint(copy, view).map((sentence) => html`<p class="quiet print">${sentence}</p>`)}
  </div>`;
}

function smallPrint(copy: Copy, { merchant, summary, form }: CheckoutView): string[] {
  const sentences: string[] = [];
  if (summary?.recurring) sentences.push(copy.plan.mandate(merchant));
  if (form.savingNotice === 'saved') sentences.push(copy.form.saved(merchant));
  if (form.savingNotice === 'saved-for-future-payments') sentences.push(copy.form.savedForFuture(merchant));
  return sentences;
}
