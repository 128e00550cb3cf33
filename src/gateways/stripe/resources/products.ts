import { PRICE_TERMS } from '../catalogue/price-terms.js';
import { INLINE_PRODUCT, newProduct, taxCode } from '../catalogue/product-details.js';
import type { ApiObject, Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import {
  clearableText,
  type Metadata,
  mergeMetadata,
  metadata,
  statementDescriptor,
  webUrl,
} from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import {
  boolean,
  clearable,
  decimal,
  group,
  listOf,
  oneOf,
  required,
  text,
  unsimulated,
} from '../wire/schema.js';
import { newPrice } from './prices.js';

export interface Product extends ApiObject {
  object: 'product';
  active: boolean;
  default_price: string | null;
  description: string | null;
  metadata: Metadata;
  name: string;
}

const productType = oneOf(['good', 'service']);
const images = listOf(webUrl, 8);
const marketingFeatures = listOf(group({ name: required(text(80)) }), 15);
const packageDimensions = group({
  height: required(decimal),
  length: required(decimal),
  weight: required(decimal),
  width: required(decimal),
});

const CREATE = {
  ...INLINE_PRODUCT,
  default_price_data: group(PRICE_TERMS),
  description: text(40_000),
  images,
  marketing_features: marketingFeatures,
  package_dimensions: packageDimensions,
  shippable: boolean,
  type: productType,
  url: webUrl,
};
const UPDATE = {
  active: boolean,
  default_price: clearableText,
  description: clearable(text(40_000)),
  images: clearable(images),
  marketing_features: clearable(marketingFeatures),
  metadata,
  name: text(250),
  package_dimensions: clearable(packageDimensions),
  shippable: boolean,
  statement_descriptor: statementDescriptor,
  tax_code: clearable(taxCode),
  unit_label: clearable(text(12)),
  url: clearable(webUrl),
  ...unsimulated('tax_details'),
};
const FILTERS = {
  active: boolean,
  ids: listOf(text(), 100),
  shippable: boolean,
  type: productType,
  url: text(),
};

export const products: Resource<Product> = {
  name: 'products',
  object: 'product',
  events: ['product.created', 'product.updated', 'product.deleted'],
  indexes: ['active', 'shippable', 'type', 'url'],
  links: { default_price: { to: 'price' } },
  routes: {
    create: route('POST /v1/products', CREATE, createProduct),
    retrieve: retrieveRoute('/v1/products/:id', 'product'),
    update: route('POST /v1/products/:id', UPDATE, updateProduct),
    delete: route('DELETE /v1/products/:id', {}, deleteProduct),
    list: listRoute('/v1/products', 'product', FILTERS, ({ params: { ids, ...fields } }) => ({
      ...fields,
      id: ids,
    })),
  },
};

function createProduct({ account, params }: Call<typeof CREATE>): Product {
  const { default_price_data: terms, ...details } = params;
  const product = newProduct(account, details);
  const price = terms && newPrice(account, product.id, terms, 'default_price_data');
  const created = account.add({ ...product, default_price: price?.id ?? null }, 'product.created');
  if (price) account.add(price, 'price.created');
  return created;
}

function updateProduct({ account, id, params }: Call<typeof UPDATE>): Product {
  const product = account.store('product').get(id);
  const price = params.default_price
    ? account.store('price').get(params.default_price, 'default_price')
    : undefined;
  if (price && (price.product !== id || !price.active)) {
    throw invalidRequest('The default price must be an active price of this product.', {
      param: 'default_price',
    });
  }
  const changes = {
    ...params,
    images: params.images === null ? [] : params.images,
    marketing_features: params.marketing_features === null ? [] : params.marketing_features,
    metadata: mergeMetadata(params.metadata, product.metadata),
    updated: account.now(),
  };
  return account.update(product, changes, 'product.updated');
}

function deleteProduct({ account, id }: Call): object {
  const product = account.store('product').get(id);
  if (account.store('price').all({ product: id }).length > 0) {
    throw invalidRequest(`${id} has prices, so it cannot be deleted. Set active=false instead.`);
  }
  const deleted = account.store('product').delete(id);
  account.emit('product.deleted', product);
  return deleted;
}
