// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Which of Stripe's events tell of which step, and how they are sent.

import type { Delivery, StripeGateway } from 'paygym/gateways';
import { clip } from '../../clip.js';
import type { Notification } from './gateway.js';
import type { StripeTopic } from './stripe-abilities.js';

export type QueuedEvent = ReturnType<StripeGateway['composeEvent']>;

const COMPLETED = 'checkout.session.completed';

const TYPES: Readonly<Record<StripeTopic, readonly string[]>> = {
  payment: [
    'charge.succeeded',
    'payment_intent.amount_capturable_updated',
    'payment_intent.succeeded',
    'checkout.session.async_payment_succeeded',
  ],
  pending: ['charge.pending', 'payment_intent.processing'],
  failed: ['charge.failed', 'payment_intent.payment_failed', 'checkout.session.async_payment_failed'],
  refund: ['refund.created', 'charge.refunded', 'refund.updated'],
  closed: ['payment_intent.canceled', 'checkout.session.expired'],
  dispute: ['charge.dispute.created', 'charge.dispute.funds_withdrawn'],
  'dispute-closed': ['charge.dispute.closed', 'charge.dispute.funds_reinstated'],
};

/** The newest event of each of the topic's types, among those of one trade. */
export function eventsAbout(topic: StripeTopic, events: readonly QueuedEvent[]): QueuedEvent[] {
  const isDelayed = events.some((event) => event.topic === 'payment_intent.processing');
  const isCompletion = topic === (isDelayed ? 'pending' : 'payment');
  const types = isCompletion ? [...TYPES[topic], COMPLETED] : TYPES[topic];
  return types.flatMap((type) => events.findLast((event) => event.topic === type) ?? []);
}

export function oldestFirst(first: QueuedEvent, second: QueuedEvent): number {
  return first.id.localeCompare(second.id, 'en', { numeric: true });
}

/** Sends the events in turn. It is acknowledged when all are, and the answer is that to the first which is not. */
export function asNotification(
  description: string,
  events: readonly QueuedEvent[],
  deliver: (event: QueuedEvent) => Promise<Delivery>,
): Notification {
  const send = async (): ReturnType<Notification['send']> => {
    const outcomes = [];
    for (const event of events) outcomes.push({ type: event.topic, ...(await deliver(event)) });
    const refused = outcomes.find(({ acknowledged }) => !acknowledged);
    const { status, body = '', error } = refused ?? outcomes.at(-1) ?? {};
    const answer =
      status === undefined ? `nothing (${error})` : `HTTP ${status} ${JSON.stringify(clip(body, 80))}`;
    return { acknowledged: !refused, answer: refused ? `${answer} to ${refused.type}` : answer };
  };
  return { description, send };
}
