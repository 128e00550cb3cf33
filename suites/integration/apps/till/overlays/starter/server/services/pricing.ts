import { Problem } from '../problem.ts';
import type { NewLine } from '../repositories/lines.ts';
import type { Product } from '../repositories/products.ts';

/** A part of a fen goes to the customer. */
export function weighedLine({ barcode, name, priceFen }: Product, grams: number | undefined): NewLine {
  if (grams === undefined) throw new Problem(400, `Weigh the ${name.toLowerCase()} first.`);
  return {
    barcode,
    name,
    quantity: null,
    grams,
    priceFen: Math.floor((priceFen * grams) / 1000),
    savingFen: 0,
  };
}

export function countedLine(product: Product, quantity: number): NewLine {
  const { barcode, name, priceFen } = product;
  return {
    barcode,
    name,
    quantity,
    grams: null,
    priceFen: priceFen * quantity,
    savingFen: multiBuySaving(product, quantity),
  };
}

function multiBuySaving({ priceFen, offerQuantity, offerPriceFen }: Product, quantity: number): number {
  if (!offerQuantity || !offerPriceFen) return 0;
  const savingPerSet = Math.max(priceFen * offerQuantity - offerPriceFen, 0);
  return Math.floor(quantity / offerQuantity) * savingPerSet;
}
