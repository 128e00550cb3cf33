import { createHmac } from 'node:crypto';
import type { Tampering } from '../core/faults.js';
import type { DeliveryPolicy, Draft } from '../core/outbox.js';
import type { Event } from './resources/events.js';
import type { WebhookEndpoint } from './resources/webhook-endpoints.js';
import { type Account, subjectOf } from './state/account.js';
import { type ApiObject, HIDDEN } from './state/objects.js';
import { CURRENT_VERSION } from './wire/version-name.js';
import { downgrade } from './wire/versions.js';

/** Backs off over three days. */
export const WEBHOOK_POLICY: DeliveryPolicy = {
  retryDelaysMs: [1, 5, 30, 60, 120, 240, 480, 720, 1200, 1440].map((minutes) => minutes * 60_000),
  isAcknowledgement: (status) => status >= 200 && status < 300,
};

export const EVENT_HEADERS = { 'content-type': 'application/json; charset=utf-8' };

/** Stores the event, and gives one message for each endpoint that wants it. */
export function recordEvent(account: Account, event: Event): Draft<string>[] {
  const store = account.store('webhook_endpoint');
  const endpoints = store.size === 0 ? [] : store.all().filter((endpoint) => wants(endpoint, event));
  event.pending_webhooks = endpoints.length;
  account.add(event);
  return endpoints.map((endpoint) => draftFor(account, endpoint, event));
}

function wants({ status, enabled_events: types }: WebhookEndpoint, event: Event): boolean {
  return status === 'enabled' && (types.includes('*') || types.includes(event.type));
}

function draftFor(account: Account, endpoint: WebhookEndpoint, event: Event): Draft<string> {
  const version = endpoint.api_version ?? CURRENT_VERSION;
  const data = downgrade(event.data, version, account) as Event['data'];
  return {
    topic: event.type,
    subject: subjectOf(event.data.object),
    url: endpoint.url,
    render(tampering) {
      // Indented like Stripe's, so that an app which verifies a re-serialised body fails here too.
      const body = JSON.stringify(tamper({ ...event, api_version: version, data }, tampering), null, 2);
      const headers: Record<string, string> = { ...EVENT_HEADERS };
      const secret = tampering === 'bad-signature' ? 'whsec_someone_else' : endpoint[HIDDEN].secret;
      if (tampering !== 'unsigned') headers['stripe-signature'] = signature(secret, body);
      return { headers, body, fields: JSON.parse(body) };
    },
    isWithdrawn: () => account.store('webhook_endpoint').find(endpoint.id)?.status !== 'enabled',
    onAcknowledged() {
      const current = account.store('event').get(event.id);
      account.update(current, { pending_webhooks: current.pending_webhooks - 1 });
    },
  };
}

/** Stamped with wall time, because the receiver compares it with its own real clock. */
export function signature(secret: string, body: string, ageSeconds = 0): string {
  const stamp = Math.floor(Date.now() / 1000) - ageSeconds;
  return `t=${stamp},v1=${createHmac('sha256', secret).update(`${stamp}.${body}`).digest('hex')}`;
}

function tamper(event: Event, tampering: Tampering | undefined): Event {
  switch (tampering) {
    case 'wrong-amount':
      return { ...event, data: { ...event.data, object: withWrongAmounts(event.data.object) } };
    case 'wrong-app':
      return {
        ...event,
        livemode: true,
        data: { ...event.data, object: { ...event.data.object, livemode: true } },
      };
    case 'wrong-seller':
      return { ...event, account: 'acct_1SomeoneElse00000' };
    default:
      return event;
  }
}

function withWrongAmounts(object: ApiObject): ApiObject {
  const wrong = Object.entries(object)
    .filter(([field, value]) => field.startsWith('amount') && typeof value === 'number' && value > 0)
    .map(([field, value]) => [field, value === 1 ? 2 : 1]);
  return { ...object, ...Object.fromEntries(wrong) };
}
