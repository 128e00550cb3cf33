// How an invoice moves from a draft to its end. Its subscription follows by reacting to the events.
import { OPEN_STATUSES } from '../payments/intents.js';
import { cancelPayment } from '../payments/payment-flow.js';
import { newPaymentIntent, type PaymentIntent } from '../resources/payment-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { customerFields, customerOf, withLines } from './drafts.js';
import type { Invoice, InvoicePayment } from './objects.js';

export const NO_COLLECTION = {
  auto_advance: false,
  automatically_finalizes_at: null,
  next_payment_attempt: null,
} as const;

export function assertInvoiceStatus(invoice: Invoice, allowed: Invoice['status'][], action: string): void {
  if (allowed.includes(invoice.status)) return;
  throw invalidRequest(
    `${invoice.id} is ${invoice.status}, and can be ${action} only when it is ${allowed.join(' or ')}.`,
  );
}

/** `prepaid` is what a Checkout Session took, if anything: the total, whatever the customer's balance is. */
export function finalizeInvoice(
  account: Account,
  draft: Invoice,
  prepaid?: { intent?: PaymentIntent },
): Invoice {
  const customer = customerOf(account, draft);
  const starting_balance = prepaid ? 0 : customer.balance;
  const totalled = withLines({ ...draft, starting_balance }, draft[HIDDEN].lines);
  const ending_balance = totalled.total + starting_balance - totalled.amount_due;
  const sequence = customer.next_invoice_sequence;
  const balance = customer.balance + ending_balance - starting_balance;
  const changes = { balance, currency: customer.currency ?? draft.currency };
  account.update({ ...customer, next_invoice_sequence: sequence + 1 }, changes, 'customer.updated');

  const intent = totalled.amount_due > 0 ? (prepaid?.intent ?? openIntent(account, totalled)) : undefined;
  if (intent) account.add(newInvoicePayment(account, totalled, intent));
  const finalized: Partial<Invoice> = {
    ...customerFields(customer),
    automatically_finalizes_at: null,
    effective_at: account.now(),
    ending_balance,
    number: `${customer.invoice_prefix}-${String(sequence).padStart(4, '0')}`,
    status: 'open',
    status_transitions: { ...draft.status_transitions, finalized_at: account.now() },
    [HIDDEN]: { ...totalled[HIDDEN], intent: intent?.id },
  };
  const open = account.update(totalled, finalized, 'invoice.finalized');
  return !intent || prepaid ? markPaid(account, open) : open;
}

export function markPaid(account: Account, invoice: Invoice, isOutOfBand = false): Invoice {
  const isCharged = invoice.amount_due > 0 && !isOutOfBand;
  closePayment(account, invoice, isCharged ? 'paid' : 'canceled');
  setDelinquent(account, invoice, false);
  const paid = moveTo(account, invoice, 'paid', {
    amount_paid: invoice.amount_due,
    amount_remaining: 0,
    attempt_count: Math.max(invoice.attempt_count, isCharged ? 1 : 0),
    attempted: true,
  });
  if (!isOutOfBand) account.emit('invoice.payment_succeeded', paid);
  return paid;
}

export function markFailed(account: Account, invoice: Invoice, needsBuyer = false): void {
  if (invoice.billing_reason !== 'subscription_create') setDelinquent(account, invoice, true);
  const attempt = { attempt_count: Math.max(invoice.attempt_count, 1), attempted: true };
  const failed = account.update(invoice, attempt, 'invoice.updated');
  if (needsBuyer) account.emit('invoice.payment_action_required', failed);
  account.emit('invoice.payment_failed', failed);
}

/** The customer gets back whatever balance the invoice used. */
export function voidInvoice(account: Account, invoice: Invoice): Invoice {
  closePayment(account, invoice, 'canceled');
  const customer = customerOf(account, invoice);
  const balance = customer.balance + invoice.starting_balance - (invoice.ending_balance ?? 0);
  account.update(customer, { balance }, 'customer.updated');
  return moveTo(account, invoice, 'voided');
}

export function markUncollectible(account: Account, invoice: Invoice): Invoice {
  return moveTo(account, invoice, 'marked_uncollectible');
}

export function intentOf(account: Account, invoice: Invoice): PaymentIntent | undefined {
  return account.store('payment_intent').find(invoice[HIDDEN].intent ?? '');
}

const STATUS_AFTER = { paid: 'paid', voided: 'void', marked_uncollectible: 'uncollectible' } as const;

function moveTo(
  account: Account,
  invoice: Invoice,
  step: keyof typeof STATUS_AFTER,
  changes: Partial<Invoice> = {},
): Invoice {
  const status_transitions = { ...invoice.status_transitions, [`${step}_at`]: account.now() };
  const ending = { ...changes, ...NO_COLLECTION, status: STATUS_AFTER[step], status_transitions };
  const moved = account.update(invoice, ending, 'invoice.updated');
  account.emit(`invoice.${step}`, moved);
  return moved;
}

function setDelinquent(account: Account, invoice: Invoice, delinquent: boolean): void {
  const customer = account.store('customer').find(invoice.customer);
  if (customer) account.update(customer, { delinquent }, 'customer.updated');
}

function openIntent(account: Account, invoice: Invoice): PaymentIntent {
  const { amount_due: amount, billing_reason: reason, currency, customer } = invoice;
  const subscription = account.store('subscription').find(invoice[HIDDEN].subscription ?? '');
  const savesCard =
    reason === 'subscription_create' ||
    subscription?.payment_settings.save_default_payment_method === 'on_subscription';
  const intent: PaymentIntent = {
    ...newPaymentIntent(account, { amount, currency, automatic_payment_methods: { enabled: false } }),
    capture_method: 'automatic',
    customer,
    description: subscription ? 'Payment for a subscription' : 'Payment for an invoice',
    setup_future_usage: savesCard ? 'off_session' : null,
  };
  return account.add(intent, 'payment_intent.created');
}

function newInvoicePayment(account: Account, invoice: Invoice, intent: PaymentIntent): InvoicePayment {
  return {
    id: account.newId('inpay_'),
    object: 'invoice_payment',
    amount_paid: null,
    amount_requested: invoice.amount_due,
    created: account.now(),
    currency: invoice.currency,
    invoice: invoice.id,
    is_default: true,
    livemode: false,
    payment: { payment_intent: intent.id, type: 'payment_intent' },
    status: 'open',
    status_transitions: { canceled_at: null, paid_at: null },
    [HIDDEN]: { subject: invoice[HIDDEN].subscription ?? invoice.id },
  };
}

function closePayment(account: Account, invoice: Invoice, status: 'paid' | 'canceled'): void {
  const [payment] = account.store('invoice_payment').all({ invoice: invoice.id });
  const intent = intentOf(account, invoice);
  if (!payment || !intent) return;
  const status_transitions = { canceled_at: null, paid_at: null, [`${status}_at`]: account.now() };
  if (status === 'paid') {
    const changes = { amount_paid: payment.amount_requested, status, status_transitions };
    account.update(payment, changes, 'invoice_payment.paid');
    return;
  }
  account.update(payment, { status, status_transitions });
  if (OPEN_STATUSES.includes(intent.status)) cancelPayment(account, intent, 'void_invoice');
}
