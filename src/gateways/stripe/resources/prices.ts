import {
  amountInCurrency,
  interval,
  PRICE_TERMS,
  type PriceAmount,
  type Recurring,
  readAmount,
} from '../catalogue/price-terms.js';
import { INLINE_PRODUCT, newProduct } from '../catalogue/product-details.js';
import { currency } from '../payments/money.js';
import type { Account } from '../state/account.js';
import type { Criteria } from '../state/collection.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { exclusiveParameters, invalidRequest, missingParameter, notSimulated } from '../wire/errors.js';
import { clearableText, type Metadata, mergeMetadata, metadata, taxBehavior } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import {
  boolean,
  clearable,
  group,
  listOf,
  mapOf,
  oneOf,
  type Params,
  text,
  unsimulated,
} from '../wire/schema.js';

export interface Price extends ApiObject, PriceAmount {
  object: 'price';
  active: boolean;
  currency: string;
  lookup_key: string | null;
  metadata: Metadata;
  product: string;
  recurring: Recurring | null;
  /** The amounts in currencies other than its own. */
  [HIDDEN]: { currencyOptions: Record<string, PriceAmount> };
}

const DETAILS = {
  active: boolean,
  lookup_key: text(200),
  nickname: clearableText,
  transfer_lookup_key: boolean,
};
const CREATE = {
  ...PRICE_TERMS,
  ...DETAILS,
  billing_scheme: oneOf(['per_unit', 'tiered']),
  product: text(),
  product_data: group(INLINE_PRODUCT),
  ...unsimulated('tiers', 'tiers_mode', 'transform_quantity'),
};
const UPDATE = {
  ...DETAILS,
  currency_options: clearable(mapOf(currency, amountInCurrency)),
  metadata,
  tax_behavior: taxBehavior,
};
const FILTERS = {
  active: boolean,
  currency,
  lookup_keys: listOf(text(), 10),
  product: text(),
  recurring: group({ interval, usage_type: oneOf(['licensed', 'metered']), ...unsimulated('meter') }),
  type: oneOf(['one_time', 'recurring']),
};

export const prices: Resource<Price> = {
  name: 'prices',
  object: 'price',
  events: ['price.created', 'price.updated'],
  indexes: ['active', 'currency', 'lookup_key', 'product', 'recurring.interval', 'type'],
  links: { product: { to: 'product' }, currency_options: { load: currencyOptionsOf } },
  routes: {
    create: route('POST /v1/prices', CREATE, createPrice),
    retrieve: retrieveRoute('/v1/prices/:id', 'price'),
    update: route('POST /v1/prices/:id', UPDATE, updatePrice),
    list: listRoute('/v1/prices', 'price', FILTERS, criteriaOf),
  },
};

/** It is not stored. `param` is the name of the group that holds the terms, if they are nested. */
export function newPrice(
  account: Account,
  product: string,
  terms: Params<typeof PRICE_TERMS>,
  param = '',
): Price {
  if (terms.recurring && terms.custom_unit_amount)
    throw exclusiveParameters('custom_unit_amount', 'recurring');
  return {
    id: account.newId('price_'),
    object: 'price',
    active: true,
    billing_scheme: 'per_unit',
    created: account.now(),
    currency: terms.currency,
    livemode: false,
    lookup_key: null,
    metadata: mergeMetadata(terms.metadata),
    nickname: null,
    product,
    recurring: terms.recurring ?? null,
    tiers_mode: null,
    transform_quantity: null,
    type: terms.recurring ? 'recurring' : 'one_time',
    ...readAmount(terms, param),
    [HIDDEN]: { currencyOptions: terms.currency_options ?? {} },
  };
}

function createPrice({ account, params }: Call<typeof CREATE>): Price {
  const {
    product: productId,
    product_data: productData,
    active = true,
    lookup_key = null,
    nickname = null,
  } = params;
  if (params.billing_scheme === 'tiered') throw notSimulated('Tiered pricing', 'billing_scheme');
  if (productId && productData) throw exclusiveParameters('product', 'product_data');
  if (!productId && !productData)
    throw missingParameter('product', 'A price needs a product or product_data.');
  const product = productData
    ? newProduct(account, productData)
    : account.store('product').get(productId ?? '', 'product');
  const price = { ...newPrice(account, product.id, params), active, lookup_key, nickname };
  freeLookupKey(account, price.id, params);
  if (productData) account.add(product, 'product.created');
  return account.add(price, 'price.created');
}

function updatePrice({ account, id, params }: Call<typeof UPDATE>): Price {
  const price = account.store('price').get(id);
  const { currency_options: options, transfer_lookup_key: _transfer, ...details } = params;
  if (
    details.tax_behavior &&
    price.tax_behavior !== 'unspecified' &&
    details.tax_behavior !== price.tax_behavior
  ) {
    throw invalidRequest('tax_behavior cannot change once it is set.', { param: 'tax_behavior' });
  }
  if (details.active === false && account.store('product').find(price.product)?.default_price === id) {
    throw invalidRequest(`${id} is its product's default price, so it must stay active.`, {
      param: 'active',
    });
  }
  const changes = {
    ...details,
    metadata: mergeMetadata(params.metadata, price.metadata),
    [HIDDEN]: { currencyOptions: options === null ? {} : { ...price[HIDDEN].currencyOptions, ...options } },
  };
  freeLookupKey(account, id, params);
  return account.update(price, changes, 'price.updated');
}

/** Takes the key from the price that has it, if the request allows that. */
function freeLookupKey(account: Account, newOwner: string, params: Params<typeof DETAILS>): void {
  const { lookup_key } = params;
  const [owner] = lookup_key ? account.store('price').all({ lookup_key }) : [];
  if (!owner || owner.id === newOwner) return;
  if (!params.transfer_lookup_key) {
    const message = `${owner.id} has that lookup key. To move it, send transfer_lookup_key=true.`;
    throw invalidRequest(message, { param: 'lookup_key' });
  }
  account.update(owner, { lookup_key: null }, 'price.updated');
}

function currencyOptionsOf(price: Price): Record<string, PriceAmount> {
  const { custom_unit_amount, tax_behavior, unit_amount, unit_amount_decimal } = price;
  const own = { custom_unit_amount, tax_behavior, unit_amount, unit_amount_decimal };
  return { ...price[HIDDEN].currencyOptions, [price.currency]: own };
}

function criteriaOf({ params: { lookup_keys, recurring, ...fields } }: Call<typeof FILTERS>): Criteria {
  return {
    ...fields,
    lookup_key: lookup_keys,
    'recurring.interval': recurring?.interval,
    'recurring.usage_type': recurring?.usage_type,
  };
}
