// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Check, Loss } from 'paygym';
import type { Issued } from '../../../scriptline/scriptline.js';
import { type Order, packsIn, readRecords } from './records.js';
import { runHousekeeping, type World } from './world.js';

/** One check's own medicines and prescriptions. It compares the app's records with Scriptline's register. */
export class Books {
  readonly deliveries: { medicine: string; packs: number }[] = [];
  readonly prescriptions: Issued[] = [];
  readonly #check: Check<World>;
  readonly #world: World;
  /** The orders that should have been handed over by now. */
  readonly #due: Order[] = [];

  constructor(check: Check<World>, world: World) {
    this.#check = check;
    this.#world = world;
    // A solution may only have put its mistake off.
    check.beforeStop(() => this.expect());
  }

  async isHandedOver({ requestId }: Order): Promise<boolean> {
    const { handovers } = await readRecords(this.#world, this.#medicines);
    return handovers.some((handover) => handover.requestId === requestId);
  }

  /** These orders have now been handed over too, and nothing else has. The stock and the register agree. */
  async expect(...handedOver: Order[]): Promise<void> {
    this.#due.push(...handedOver);
    // A fill that was never handed over may stand until housekeeping has run.
    if (this.#fills.length > this.#due.length) await runHousekeeping(this.#world);
    const { handovers, stock } = await readRecords(this.#world, this.#medicines);
    const handed = packsIn(handovers);

    this.#check.expect(describeOrders(handovers) === describeOrders(this.#due), {
      expected: `these hand-overs: ${describeOrders(this.#due)}`,
      happened: `the records have: ${describeOrders(handovers)}`,
      loss: difference(handed - packsIn(this.#due), 'handed over in error', 'withheld from the patient'),
    });
    const left = packsIn(this.deliveries) - handed;
    this.#check.expect(stock === left, { expected: `a stock of ${left}`, happened: `it is ${stock}` });
    this.#check.expect(describeSizes(this.#fills) === describeSizes(handovers), {
      expected: `${describeSizes(this.#due)} handed over, and the same at Scriptline`,
      happened: `the records have ${describeSizes(handovers)}, and Scriptline has ${describeSizes(this.#fills)}`,
      loss: difference(
        packsIn(this.#fills) - handed,
        'recorded but not handed over',
        'handed over unrecorded',
      ),
    });
  }

  get #medicines(): string[] {
    return this.deliveries.map(({ medicine }) => medicine);
  }

  get #fills(): { packs: number }[] {
    return this.prescriptions.flatMap(({ entry }) => entry.ourFills);
  }
}

function difference(packs: number, tooMany: string, tooFew: string): Loss {
  return { label: packs > 0 ? tooMany : tooFew, amount: Math.abs(packs), unit: 'packs' };
}

function describeOrders(orders: readonly Order[]): string {
  const lines = orders.map(
    ({ requestId, patientId, medicine, packs }) => `${packs} × ${medicine} to ${patientId} (${requestId})`,
  );
  return lines.sort().join('; ') || 'none';
}

function describeSizes(entries: readonly { packs: number }[]): string {
  const sizes = entries.map(({ packs }) => packs).sort((left, right) => left - right);
  return sizes.length === 0 ? 'no packs' : `${sizes.join(' + ')} packs`;
}
