// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Refusal, type Service, type ServiceHost, startService } from 'paygym';

interface Shipment {
  id: number;
  item: string;
  quantity: number;
}

export interface Warehouse {
  service: Service;
  /** What really left the building. Checks trust this, and never the app. */
  shipments: readonly Shipment[];
}

/** The service that docs/warehouse.md describes. */
export async function startWarehouse(host: ServiceHost): Promise<Warehouse> {
  const shipments: Shipment[] = [];
  const shipmentsByKey = new Map<string, Shipment>();

  const service = await startService(host, {
    'POST /shipments': ({ body, headers }) => {
      // These answer 400 for a field that is missing or of another type.
      const item = body.string('item');
      const quantity = body.integer('quantity');
      if (quantity < 1) throw new Refusal(400, 'The quantity must be at least 1.');

      const key = headers['idempotency-key'];
      const earlier = key && shipmentsByKey.get(key);
      if (earlier) return { status: 201, json: earlier };

      const shipment = { id: shipments.length + 1, item, quantity };
      shipments.push(shipment);
      if (key) shipmentsByKey.set(key, shipment);
      return { status: 201, json: shipment };
    },
  });
  return { service, shipments };
}
