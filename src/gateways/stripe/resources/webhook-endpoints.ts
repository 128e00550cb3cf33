import { randomSecret } from '../state/ids.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { clearableText, type Metadata, mergeMetadata, metadata, webUrl } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { boolean, listOf, matching, required, unsimulated } from '../wire/schema.js';
import { versionName } from '../wire/version-name.js';

export interface WebhookEndpoint extends ApiObject {
  object: 'webhook_endpoint';
  api_version: string | null;
  enabled_events: string[];
  metadata: Metadata;
  status: 'enabled' | 'disabled';
  url: string;
  [HIDDEN]: { secret: string };
}

const MAX_ENDPOINTS = 16;

// Any well-formed type, because apps also subscribe to events that are never simulated.
const enabledEvents = listOf(
  matching(/^(\*|\w+(\.\w+)+)$/, 'a type of event such as charge.succeeded, or *'),
  500,
);

const CREATE = {
  url: required(webUrl),
  enabled_events: required(enabledEvents),
  api_version: versionName,
  description: clearableText,
  metadata,
  ...unsimulated('connect'),
};
const UPDATE = {
  url: webUrl,
  enabled_events: enabledEvents,
  description: clearableText,
  disabled: boolean,
  metadata,
};

export const webhookEndpoints: Resource<WebhookEndpoint> = {
  name: 'webhook_endpoints',
  object: 'webhook_endpoint',
  events: [],
  routes: {
    create: route('POST /v1/webhook_endpoints', CREATE, createEndpoint),
    retrieve: retrieveRoute('/v1/webhook_endpoints/:id', 'webhook_endpoint'),
    update: route('POST /v1/webhook_endpoints/:id', UPDATE, updateEndpoint),
    delete: route('DELETE /v1/webhook_endpoints/:id', {}, ({ account, id }) =>
      account.store('webhook_endpoint').delete(id),
    ),
    list: listRoute('/v1/webhook_endpoints', 'webhook_endpoint', {}),
  },
};

/** The only answer that shows the secret. */
function createEndpoint({ account, params }: Call<typeof CREATE>): object {
  if (account.store('webhook_endpoint').size >= MAX_ENDPOINTS) {
    throw invalidRequest(`An account may have ${MAX_ENDPOINTS} webhook endpoints. Delete one first.`);
  }
  const secret = account.webhookSecret ?? randomSecret('whsec_');
  const endpoint = account.add<WebhookEndpoint>({
    id: account.newId('we_'),
    object: 'webhook_endpoint',
    api_version: null,
    application: null,
    created: account.now(),
    description: null,
    livemode: false,
    status: 'enabled',
    ...params,
    metadata: mergeMetadata(params.metadata),
    [HIDDEN]: { secret },
  });
  return { ...endpoint, secret };
}

function updateEndpoint({ account, id, params }: Call<typeof UPDATE>): WebhookEndpoint {
  const endpoint = account.store('webhook_endpoint').get(id);
  const { disabled = endpoint.status === 'disabled', ...details } = params;
  return account.update(endpoint, {
    ...details,
    metadata: mergeMetadata(params.metadata, endpoint.metadata),
    status: disabled ? 'disabled' : 'enabled',
  });
}
