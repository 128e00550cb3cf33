import { all, first, run } from './database.ts';
import { HttpError } from './http-error.ts';

export interface Product {
  sku: string;
  name: string;
  description: string;
  priceFen: number;
  stock: number;
}

export interface Coupon {
  code: string;
  percentOff: number;
  maxUses: number | null;
  uses: number;
}

const SELECT_PRODUCTS = 'SELECT sku, name, description, price_fen AS priceFen, stock FROM products';
const SELECT_COUPONS = 'SELECT code, percent_off AS percentOff, max_uses AS maxUses, uses FROM coupons';

export function listProducts(): Product[] {
  return all<Product>(`${SELECT_PRODUCTS} ORDER BY rowid`);
}

export function getProduct(sku: string): Product {
  const product = first<Product>(`${SELECT_PRODUCTS} WHERE sku = ?`, sku);
  if (!product) throw new HttpError(404, `There is no product ${sku}.`);
  return product;
}

export function createProduct({ sku, name, description, priceFen, stock }: Product): Product {
  const sql = `INSERT INTO products (sku, name, description, price_fen, stock) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT DO NOTHING`;
  const { changes } = run(sql, sku, name, description, priceFen, stock);
  if (changes === 0) throw new HttpError(409, `There is already a product ${sku}.`);
  return getProduct(sku);
}

export function listCoupons(): Coupon[] {
  return all<Coupon>(`${SELECT_COUPONS} ORDER BY code`);
}

export function getCoupon(code: string): Coupon {
  const coupon = first<Coupon>(`${SELECT_COUPONS} WHERE code = ?`, code);
  if (!coupon) throw new HttpError(404, `There is no coupon ${code}.`);
  return coupon;
}

export function createCoupon({ code, percentOff, maxUses }: Omit<Coupon, 'uses'>): Coupon {
  const sql = 'INSERT INTO coupons (code, percent_off, max_uses) VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
  const { changes } = run(sql, code, percentOff, maxUses);
  if (changes === 0) throw new HttpError(409, `There is already a coupon ${code}.`);
  return getCoupon(code);
}
