import { products } from '../repositories/products.ts';
import { staff } from '../repositories/staff.ts';
import { hire } from '../services/signing-in.ts';
import { atomically } from './connection.ts';

export function seed(): void {
  if (staff.withBadge('900')) return;
  atomically(() => {
    hire({ badge: '101', name: 'Lan', role: 'cashier' }, '1357');
    hire({ badge: '102', name: 'Bo', role: 'cashier' }, '2468');
    hire({ badge: '900', name: 'Mrs Qiao', role: 'manager' }, '9090');

    products.save({ barcode: '6901001', name: 'Jasmine rice, 5 kg', soldBy: 'each', priceFen: 4590 });
    products.save({ barcode: '6901002', name: 'Light soy sauce', soldBy: 'each', priceFen: 1280 });
    products.save({ barcode: '6901003', name: 'Silken tofu', soldBy: 'each', priceFen: 350 });
    products.save({
      barcode: '6901004',
      name: 'Plain yoghurt',
      soldBy: 'each',
      priceFen: 450,
      offerQuantity: 3,
      offerPriceFen: 1100,
    });
    products.save({ barcode: '4011', name: 'Bananas', soldBy: 'weight', priceFen: 798 });
    products.save({ barcode: '4545', name: 'Bok choy', soldBy: 'weight', priceFen: 640 });
  });
}
