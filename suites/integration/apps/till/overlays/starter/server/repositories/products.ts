import { insert, select } from '../db/connection.ts';

export interface Product {
  barcode: string;
  name: string;
  soldBy: 'each' | 'weight';
  priceFen: number;
  /** A multi-buy, such as three for 11.00. */
  offerQuantity?: number | null;
  offerPriceFen?: number | null;
}

export const products = {
  save(product: Product): void {
    insert(
      `INSERT OR REPLACE INTO products (barcode, name, sold_by, price_fen, offer_quantity, offer_price_fen)
       VALUES (?, ?, ?, ?, ?, ?)`,
      product.barcode,
      product.name,
      product.soldBy,
      product.priceFen,
      product.offerQuantity ?? null,
      product.offerPriceFen ?? null,
    );
  },

  withBarcode(barcode: string): Product | undefined {
    return select<Product>(
      `SELECT barcode, name, sold_by AS soldBy, price_fen AS priceFen,
         offer_quantity AS offerQuantity, offer_price_fen AS offerPriceFen
       FROM products WHERE barcode = ?`,
      barcode,
    )[0];
  },
};
