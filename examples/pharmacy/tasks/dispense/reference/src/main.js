// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Dispensary } from './dispensary.js';
import { orderIn, packsIn, textIn } from './input.js';
import { Pharmacy } from './pharmacy.js';
import { Scriptline } from './scriptline.js';
import { serve } from './server.js';

const {
  DATA_DIR = 'data',
  SCRIPTLINE_URL = '',
  SCRIPTLINE_API_KEY = '',
  SCRIPTLINE_PUBLIC_KEY = '',
} = process.env;

const pharmacy = new Pharmacy(DATA_DIR);
const dispensary = new Dispensary({
  pharmacy,
  scriptline: new Scriptline(SCRIPTLINE_URL, SCRIPTLINE_API_KEY),
  publicKey: SCRIPTLINE_PUBLIC_KEY,
  folder: DATA_DIR,
});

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
  'POST /api/dispense': (body) => dispensary.dispense(orderIn(body), textIn(body, 'prescription')),
  'POST /api/housekeeping': async () => {
    await dispensary.settleOpenFills();
    return { toReorder: pharmacy.listReorders() };
  },
});

const port = Number(process.env.PORT ?? 3000);
server.listen(port, '127.0.0.1', () => console.log(`The counter is at http://127.0.0.1:${port}`));
