import { Parser } from 'htmlparser2';
import type { CashierRequest } from './buyer.js';
import { FORM_GATEWAY_PATH } from './protocols/form.js';

/** Finds the form that leads to the gateway in a merchant's HTML, as input for `buyer.openCashier`. */
export function readPaymentForm(html: string): CashierRequest | undefined {
  let url: string | undefined;
  let isInside = false;
  const inputs: [string, string][] = [];
  const parser = new Parser({
    onopentag(tag, { action, name, value = '' }) {
      if (tag === 'form' && url === undefined && action?.includes(FORM_GATEWAY_PATH)) {
        url = action;
        isInside = true;
      }
      if (tag === 'input' && isInside && name) inputs.push([name, value]);
    },
    onclosetag(tag) {
      if (tag === 'form') isInside = false;
    },
  });
  parser.end(html);
  return url === undefined ? undefined : { url, form: Object.fromEntries(inputs) };
}
