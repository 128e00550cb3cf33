import type { Line, Selection } from '../cart.ts';
import { getProduct } from '../catalogue.ts';
import { run } from '../database.ts';
import { HttpError } from '../http-error.ts';

/** Takes the goods off the shelf, at today's price. */
export function takeStock({ sku, quantity }: Selection): Line {
  const { name, priceFen, stock } = getProduct(sku);
  if (stock < quantity) throw new HttpError(409, `We have only ${stock} of ${name} left.`);
  run('UPDATE products SET stock = stock - ? WHERE sku = ?', quantity, sku);
  return { sku, name, priceFen, quantity };
}

export function returnStock(items: readonly Selection[]): void {
  for (const { sku, quantity } of items) {
    run('UPDATE products SET stock = stock + ? WHERE sku = ?', quantity, sku);
  }
}
