import { orderIn, packsIn, textIn } from './input.js';
import { Pharmacy } from './pharmacy.js';
import { serve } from './server.js';

const pharmacy = new Pharmacy(process.env.DATA_DIR ?? 'data');

const server = serve({
  'GET /health': () => ({ ok: true }),
  'GET /api/medicines': () => pharmacy.records.medicines,
  'POST /api/medicines': (body) =>
    pharmacy.addMedicine({
      code: textIn(body, 'code'),
      name: textIn(body, 'name'),
      prescriptionOnly: body.prescriptionOnly !== false,
    }),
  'POST /api/deliveries': (body) => pharmacy.receive(textIn(body, 'medicine'), packsIn(body)),
  'POST /api/sales': (body) => pharmacy.sell(orderIn(body)),
  'POST /api/housekeeping': () => ({ toReorder: pharmacy.listReorders() }),
});

const port = Number(process.env.PORT ?? 3000);
server.listen(port, '127.0.0.1', () => console.log(`The counter is at http://127.0.0.1:${port}`));
