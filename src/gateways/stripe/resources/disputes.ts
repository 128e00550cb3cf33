import { awaitsResponse, closeDispute, EVIDENCE_FIELDS, isInquiry } from '../payments/disputing.js';
import type { Account } from '../state/account.js';
import type { ApiObject, Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { type Metadata, mergeMetadata, metadata } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { boolean, clearable, group, text, unsimulated } from '../wire/schema.js';

export interface Dispute extends ApiObject {
  object: 'dispute';
  amount: number;
  charge: string;
  currency: string;
  evidence: Record<string, unknown>;
  evidence_details: { due_by: number; has_evidence: boolean; past_due: boolean; submission_count: number };
  is_charge_refundable: boolean;
  metadata: Metadata;
  payment_intent: string | null;
  status: `${'' | 'warning_'}${'needs_response' | 'under_review'}` | 'warning_closed' | 'won' | 'lost';
}

/** As `uncategorized_text`, these decide a dispute at once. */
const VERDICTS = new Map<unknown, 'won' | 'lost'>([
  ['winning_evidence', 'won'],
  ['losing_evidence', 'lost'],
]);

const FILES = unsimulated(
  'cancellation_policy',
  'customer_communication',
  'customer_signature',
  'duplicate_charge_documentation',
  'enhanced_evidence',
  'receipt',
  'refund_policy',
  'service_documentation',
  'shipping_documentation',
  'uncategorized_file',
);
const TEXTS = Object.fromEntries(EVIDENCE_FIELDS.map((field) => [field, clearable(text(20_000))]));
const UPDATE = { evidence: group({ ...TEXTS, ...FILES }), metadata, submit: boolean };

export const disputes: Resource<Dispute> = {
  name: 'disputes',
  object: 'dispute',
  events: ['created', 'updated', 'closed', 'funds_withdrawn', 'funds_reinstated'].map(
    (step) => `charge.dispute.${step}`,
  ),
  indexes: ['charge', 'payment_intent'],
  links: { charge: { to: 'charge' }, payment_intent: { to: 'payment_intent' } },
  subject: (dispute) => dispute.payment_intent ?? dispute.charge,
  routes: {
    retrieve: retrieveRoute('/v1/disputes/:id', 'dispute'),
    update: route('POST /v1/disputes/:id', UPDATE, updateDispute),
    close: route('POST /v1/disputes/:id/close', {}, ({ account, id }) => {
      return closeDispute(account, answerable(account, id), 'lost');
    }),
    list: listRoute('/v1/disputes', 'dispute', { charge: text(), payment_intent: text() }),
  },
};

function updateDispute({ account, id, params }: Call<typeof UPDATE>): Dispute {
  const { submit = params.evidence !== undefined } = params;
  const dispute = params.evidence || submit ? answerable(account, id) : account.store('dispute').get(id);
  const evidence: Dispute['evidence'] = { ...dispute.evidence, ...params.evidence };
  const evidence_details = {
    ...dispute.evidence_details,
    has_evidence: Object.values(evidence).some(Boolean),
    submission_count: dispute.evidence_details.submission_count + Number(submit),
  };
  const underReview = isInquiry(dispute) ? 'warning_under_review' : 'under_review';
  const changes: Partial<Dispute> = {
    evidence,
    evidence_details,
    metadata: mergeMetadata(params.metadata, dispute.metadata),
    status: submit ? underReview : dispute.status,
  };
  const updated = account.update(dispute, changes, 'charge.dispute.updated');
  const verdict = submit && VERDICTS.get(evidence.uncategorized_text);
  if (verdict) closeDispute(account, updated, verdict);
  return updated;
}

function answerable(account: Account, id: string): Dispute {
  const dispute = account.store('dispute').get(id);
  if (awaitsResponse(dispute)) return dispute;
  throw invalidRequest(`${id} is ${dispute.status}, so it can no longer be answered.`);
}
