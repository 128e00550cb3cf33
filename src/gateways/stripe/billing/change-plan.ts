// What an update would do to a subscription. Nothing is stored, so a preview can use it too.
import { isDeepStrictEqual } from 'node:util';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { invalidRequest, missingObject, missingParameter } from '../wire/errors.js';
import { mergeMetadata } from '../wire/fields.js';
import {
  asBilled,
  assertBillable,
  cadenceOf,
  choosePrice,
  currentPeriodOf,
  listedAmountOf,
  newItem,
  ratesOf,
  withItems,
} from './items.js';
import { lineOfSubscriptionItem } from './lines.js';
import type { InvoiceItem, InvoiceLine, Rate, Subscription, SubscriptionItem } from './objects.js';
import type { UpdateParams } from './parameters.js';
import { addPeriods } from './periods.js';
import { creditableRates, prorations } from './prorations.js';
import { trialEndOf, withSettings } from './starting.js';
import { withDiscounts, withHidden } from './subscription-store.js';

export interface ChangePlan {
  next: Subscription;
  prorations: InvoiceItem[];
  /** The lines of a period that begins now, if one does. */
  lines: InvoiceLine[];
}

export function planChange(account: Account, current: Subscription, params: UpdateParams): ChangePlan {
  const now = account.now();
  const period = currentPeriodOf(current);
  const { proration_date: from = now } = params;
  if (params.proration_date !== undefined && (from < period.start || from > period.end)) {
    throw invalidRequest('proration_date must be within the current period.', { param: 'proration_date' });
  }
  const items = changedItems(account, current, params.items ?? []);
  assertBillable(items, current.currency);
  const settled = withItems(withSettings(account, current, params), items, period);
  const next = withDiscounts(account, settled, params.discounts);
  const prorates = params.proration_behavior !== 'none' && current.status !== 'trialing';

  const restarted = restartedPeriod(current, next, params, now);
  if (restarted) {
    const lines = restarted.items.data.map((item) => lineOfSubscriptionItem(account, restarted, item));
    const credits = prorates ? prorations(account, current, 'credit', creditableRates(current), from) : [];
    return { next: asBilled(restarted), prorations: credits, lines };
  }
  if (!prorates) return { next, prorations: [], lines: [] };

  const isChanged = ({ item: { id } }: Rate): boolean => termsOf(current, id) !== termsOf(next, id);
  const debited = ratesOf(next).filter(isChanged);
  const credited = creditableRates(current).filter(isChanged);
  const billed = [...current[HIDDEN].billed.filter((rate) => !isChanged(rate)), ...debited];
  return {
    next: withHidden(next, { billed }),
    prorations: [
      ...prorations(account, current, 'credit', credited, from),
      ...prorations(account, next, 'debit', debited, from),
    ],
    lines: [],
  };
}

/** An entry without an id adds an item. One that gives a new price and no quantity resets it to 1. */
function changedItems(
  account: Account,
  subscription: Subscription,
  entries: NonNullable<UpdateParams['items']>,
): SubscriptionItem[] {
  const items = new Map(subscription.items.data.map((item) => [item.id, item]));
  for (const [index, entry] of entries.entries()) {
    const param = `items[${index}]`;
    const old = items.get(entry.id ?? '');
    if (entry.id && !old)
      throw missingObject(`item of ${subscription.id} with the id`, entry.id, `${param}[id]`);
    if (entry.deleted) {
      if (!old) throw missingParameter(`${param}[id]`);
      items.delete(old.id);
      continue;
    }
    const keepsPrice = old && !entry.price_data && (entry.price ?? old.price.id) === old.price.id;
    const terms = {
      price: keepsPrice ? old.price : choosePrice(account, entry, param),
      quantity: entry.quantity ?? (keepsPrice ? old.quantity : 1),
      metadata: mergeMetadata(entry.metadata, old?.metadata),
    };
    const item = old ? { ...old, ...terms } : newItem(account, subscription.id, terms);
    items.set(item.id, item);
  }
  return [...items.values()];
}

/** The subscription in a period that begins now, if the update calls for one. */
function restartedPeriod(
  current: Subscription,
  next: Subscription,
  params: UpdateParams,
  now: number,
): Subscription | undefined {
  const items = next.items.data;
  const isTrialing = current.status === 'trialing';
  const trialEnd = trialEndOf(params, now);
  if (trialEnd !== undefined) {
    if (isTrialing && trialEnd === current.trial_end) return undefined;
    const trial = { trial_start: isTrialing ? current.trial_start : now, trial_end: trialEnd };
    const trialing: Subscription = { ...next, ...trial, billing_cycle_anchor: trialEnd, status: 'trialing' };
    return withItems(trialing, items, { start: now, end: trialEnd });
  }
  const asksReset = params.billing_cycle_anchor?.type === 'now';
  if (isTrialing && params.trial_end !== 'now') {
    if (!asksReset) return undefined;
    throw invalidRequest('A trial keeps its anchor. To end it, send trial_end=now.', {
      param: 'billing_cycle_anchor',
    });
  }
  const cadence = cadenceOf(items);
  const changesInterval = !isDeepStrictEqual(cadence, cadenceOf(current.items.data));
  const stopsBeingFree = current.billing_mode.type === 'classic' && isFree(current) && !isFree(next);
  if (!isTrialing && !asksReset && !changesInterval && !stopsBeingFree) return undefined;
  const trialOver = isTrialing ? ({ status: 'active', trial_end: now } as const) : {};
  const period = { start: now, end: addPeriods(now, cadence, 1) };
  return withItems({ ...next, ...trialOver, billing_cycle_anchor: now }, items, period);
}

function isFree({ currency, items }: Subscription): boolean {
  return items.data.every((item) => listedAmountOf(item, currency) === 0);
}

function termsOf({ items }: Subscription, itemId: string): string | undefined {
  const item = items.data.find(({ id }) => id === itemId);
  return item && `${item.quantity} of ${item.price.id}`;
}
