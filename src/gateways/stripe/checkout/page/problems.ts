// Says where on the page a problem belongs, and in which words.
import type { Problem } from '../visit.js';
import type { PageError } from './browser/messages.js';
import { ADDRESS_SUFFIXES, type AddressKind, answerControl, CONTROLS } from './controls.js';
import type { Copy } from './copy/copy.js';

const CONTROL_OF_FIELD = new Map<string, string>([
  ['email', CONTROLS.email],
  ['phone', CONTROLS.phone],
  ['method', CONTROLS.method],
  ['card.number', CONTROLS.cardNumber],
  ['card.expiry', CONTROLS.cardExpiry],
  ['card.cvc', CONTROLS.cardCvc],
  ['accountNumber', CONTROLS.accountNumber],
  ['business', CONTROLS.businessName],
  ['business.name', CONTROLS.businessName],
  ['business.taxId', CONTROLS.businessNumber],
  ['acceptsTerms', CONTROLS.agreement],
]);
const SUFFIX_OF_PART = new Map(Object.entries(ADDRESS_SUFFIXES));

export function entryError(copy: Copy, { field, reason }: Problem, billingSource: AddressKind): PageError {
  const message = copy.problems[field === 'acceptsTerms' ? 'terms' : reason];
  return { control: controlOf(field ?? '', billingSource), message };
}

/** A change's action is also the id of the control that asked for it. */
export function changeError(copy: Copy, { field, reason }: Problem, action: string): PageError {
  if (field === 'promotionCode') return { control: action, message: copy.problems.code };
  if (field === 'quantity') return { control: action, message: copy.problems.quantity };
  return { control: action, message: copy.problems[reason] };
}

function controlOf(field: string, billingSource: AddressKind): string {
  const [group, part = ''] = field.split('.');
  if (group === 'customFields') return answerControl(Number(part));
  const suffix = SUFFIX_OF_PART.get(part);
  if (suffix && group === 'shipping') return `shipping${suffix}`;
  if (suffix && group === 'billing') return `${billingSource}${suffix}`;
  return CONTROL_OF_FIELD.get(field) ?? CONTROLS.general;
}
