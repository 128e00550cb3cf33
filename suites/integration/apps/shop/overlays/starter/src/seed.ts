import { createUser } from './accounts.ts';
import { createCoupon, createProduct } from './catalogue.ts';
import { first, transaction } from './database.ts';

// The demo password from the README, hashed in advance to keep start-up quick.
const DEMO_HASH =
  'e2588e389bc09a515116d21eacbfd675:f95f54919cd4638021520f73fddf67469a03bc9e3c50f5d01bbed251d3e4d96a';

const PRODUCTS: readonly [sku: string, name: string, description: string, priceFen: number, stock: number][] =
  [
    ['LONGJING', 'Dragon Well 龙井', 'Pan-fired spring green tea, sweet as chestnuts. 100 g.', 8800, 40],
    ['TIEGUANYIN', 'Iron Goddess 铁观音', 'Lightly roasted oolong with an orchid finish. 125 g.', 6550, 60],
    ['DAHONGPAO', 'Big Red Robe 大红袍', 'Charcoal-roasted rock oolong from Wuyi. 50 g.', 12_800, 25],
    ['SILVER-NEEDLE', 'Silver Needle 白毫银针', 'Downy white buds, dried in the sun. 50 g.', 15_990, 12],
    ['JASMINE', 'Jasmine Pearls 茉莉龙珠', 'Rolled by hand and scented over five nights. 50 g.', 1990, 120],
    ['GAIWAN', 'Porcelain Gaiwan 盖碗', 'A thin white lidded bowl from Dehua. 120 ml.', 4500, 30],
  ];

export function seedIfEmpty(): void {
  if (first('SELECT 1 FROM users LIMIT 1')) return;
  transaction(() => {
    createUser({ email: 'mei@example.com', name: 'Mei Lin', role: 'customer' }, DEMO_HASH);
    createUser({ email: 'jun@example.com', name: 'Jun Zhao', role: 'customer' }, DEMO_HASH);
    createUser({ email: 'staff@example.com', name: 'Shu Fen', role: 'staff' }, DEMO_HASH);
    for (const [sku, name, description, priceFen, stock] of PRODUCTS) {
      createProduct({ sku, name, description, priceFen, stock });
    }
    createCoupon({ code: 'SPRING15', percentOff: 15, maxUses: null });
  });
}
