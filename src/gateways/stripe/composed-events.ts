import { UsageError } from '../../support/errors.js';
import type { Message } from '../core/outbox.js';
import type { ComposedEvent } from './gateway.js';
import type { Simulation } from './simulation.js';
import { subjectOf } from './state/account.js';
import { type ApiObject, HIDDEN } from './state/objects.js';
import { EVENT_HEADERS, signature } from './webhooks.js';
import { CURRENT_VERSION } from './wire/version-name.js';

/** Queues an event that nothing caused. It is not stored, so the API does not know its id. */
export function composeEvent({ accounts, core }: Simulation, composed: ComposedEvent): Message {
  const { account } = accounts.authenticate(accounts.secretKey);
  const [endpoint] = account.store('webhook_endpoint').all();
  if (!endpoint)
    throw new UsageError('There is no webhook endpoint. Make one with POST /v1/webhook_endpoints.');
  const {
    type,
    object,
    signedObject = object,
    secret = endpoint[HIDDEN].secret,
    ageSeconds,
    header,
  } = composed;
  const envelope = {
    id: account.newId('evt_'),
    object: 'event',
    api_version: CURRENT_VERSION,
    created: account.now(),
  };
  const request = { id: null, idempotency_key: null };
  const bodyWith = (shown: object): string =>
    JSON.stringify(
      { ...envelope, data: { object: shown }, livemode: false, pending_webhooks: 1, request, type },
      null,
      2,
    );
  const body = bodyWith(object);
  return core.outbox.queue({
    topic: type,
    subject: subjectOf(object as ApiObject),
    url: endpoint.url,
    render() {
      const value = header === undefined ? signature(secret, bodyWith(signedObject), ageSeconds) : header;
      const headers = value === null ? EVENT_HEADERS : { ...EVENT_HEADERS, 'stripe-signature': value };
      return { headers, body, fields: JSON.parse(body) };
    },
  });
}
