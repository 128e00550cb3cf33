// The life of a dispute. An inquiry is a question from the bank, and moves no money.
import type { Charge } from '../resources/charges.js';
import type { Dispute } from '../resources/disputes.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';

export interface Complaint {
  reason: 'fraudulent' | 'product_not_received';
  isInquiry?: boolean;
}

const RESPONSE_SECONDS = 7 * 24 * 60 * 60;

export const EVIDENCE_FIELDS: readonly string[] = `
  access_activity_log billing_address cancellation_policy_disclosure cancellation_rebuttal customer_email_address
  customer_name customer_purchase_ip duplicate_charge_explanation duplicate_charge_id product_description
  refund_policy_disclosure refund_refusal_explanation service_date shipping_address shipping_carrier shipping_date
  shipping_tracking_number uncategorized_text
`
  .trim()
  .split(/\s+/);

export function isDisputable(charge: Charge): boolean {
  return charge.paid && charge.captured && !charge.refunded && !charge.disputed;
}

export function isOpen({ status }: Dispute): boolean {
  return !['won', 'lost', 'warning_closed'].includes(status);
}

export function awaitsResponse({ status }: Dispute): boolean {
  return status.endsWith('needs_response');
}

export function isInquiry({ status }: Dispute): boolean {
  return status.startsWith('warning_');
}

/** A second after the money has moved, so that the payment is seen to succeed first. */
export function disputeIfCardDoes(account: Account, { id, [HIDDEN]: { testCard } }: Charge): void {
  const { complaint } = testCard;
  if (!complaint) return;
  account.at(account.now() + 1, () => {
    const charge = account.store('charge').get(id);
    if (isDisputable(charge)) openDispute(account, charge, complaint);
  });
}

/** For all that has not been refunded. One that gets no response in time is lost. */
export function openDispute(account: Account, charge: Charge, complaint: Complaint): Dispute {
  const dueBy = account.now() + RESPONSE_SECONDS;
  account.update(charge, { disputed: true });
  const dispute: Dispute = {
    id: account.newId('du_'),
    object: 'dispute',
    amount: charge.amount_captured - charge.amount_refunded,
    balance_transactions: [],
    charge: charge.id,
    created: account.now(),
    currency: charge.currency,
    enhanced_eligibility_types: [],
    evidence: Object.fromEntries(EVIDENCE_FIELDS.map((field) => [field, null])),
    evidence_details: { due_by: dueBy, has_evidence: false, past_due: false, submission_count: 0 },
    is_charge_refundable: complaint.isInquiry === true,
    livemode: false,
    metadata: {},
    payment_intent: charge.payment_intent,
    reason: complaint.reason,
    status: complaint.isInquiry ? 'warning_needs_response' : 'needs_response',
  };
  account.add(dispute, 'charge.dispute.created');
  if (!complaint.isInquiry) {
    account.book('dispute', dispute, dispute.amount);
    account.emit('charge.dispute.funds_withdrawn', dispute);
  }
  account.at(dueBy, () => {
    const current = account.store('dispute').get(dispute.id);
    if (awaitsResponse(current)) closeDispute(account, current, 'lost');
  });
  return dispute;
}

export function closeDispute(account: Account, dispute: Dispute, outcome: 'won' | 'lost'): Dispute {
  if (isInquiry(dispute))
    return account.update(dispute, { status: 'warning_closed' }, 'charge.dispute.closed');
  const changes = { status: outcome, is_charge_refundable: outcome === 'won' };
  const closed = account.update(dispute, changes, 'charge.dispute.closed');
  if (outcome === 'won') {
    account.book('dispute-reversal', closed, closed.amount);
    account.emit('charge.dispute.funds_reinstated', closed);
  }
  return closed;
}
