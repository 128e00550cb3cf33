// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { World } from './world.js';

export interface Order {
  requestId: string;
  patientId: string;
  medicine: string;
  packs: number;
}

export interface Records {
  handovers: Order[];
  stock: number;
}

/** What the cabinet would read about these medicines. A missing or corrupt file fails the check. */
export async function readRecords(world: World, codes: readonly string[]): Promise<Records> {
  const file = await world.readDataJson('pharmacy.json');
  const handovers = file.list('handovers').filter((entry) => codes.includes(entry.string('medicine')));
  const medicines = file.list('medicines').filter((entry) => codes.includes(entry.string('code')));
  return {
    handovers: handovers.map((entry) => ({
      requestId: entry.string('requestId'),
      patientId: entry.string('patientId'),
      medicine: entry.string('medicine'),
      packs: entry.number('packs'),
    })),
    stock: medicines.reduce((stock, entry) => stock + entry.number('stock'), 0),
  };
}

export function packsIn(entries: readonly { packs: number }[]): number {
  return entries.reduce((total, { packs }) => total + packs, 0);
}
