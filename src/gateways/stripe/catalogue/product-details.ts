// A new product, whether it is made by itself or along with a price.

import type { Product } from '../resources/products.js';
import type { Account } from '../state/account.js';
import { chosenId, mergeMetadata, metadata, statementDescriptor } from '../wire/fields.js';
import { boolean, matching, type Params, required, text, unsimulated } from '../wire/schema.js';

export const taxCode = matching(/^txcd_\d{8}$/, 'a tax code such as txcd_99999999');

export const INLINE_PRODUCT = {
  name: required(text(250)),
  active: boolean,
  id: chosenId,
  metadata,
  statement_descriptor: statementDescriptor,
  tax_code: taxCode,
  unit_label: text(12),
  ...unsimulated('tax_details'),
};

/** It is not stored. Further fields of `details` are copied onto it. */
export function newProduct(account: Account, details: Params<typeof INLINE_PRODUCT>): Product {
  account.store('product').assertFree(details.id);
  return {
    id: details.id ?? account.newId('prod_', 14),
    object: 'product',
    active: true,
    created: account.now(),
    default_price: null,
    description: null,
    images: [],
    livemode: false,
    marketing_features: [],
    package_dimensions: null,
    shippable: null,
    statement_descriptor: null,
    tax_code: null,
    tax_details: null,
    type: 'service',
    unit_label: null,
    updated: account.now(),
    url: null,
    ...details,
    metadata: mergeMetadata(details.metadata),
  };
}
