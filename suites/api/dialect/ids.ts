// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash } from 'node:crypto';
import type { ResourceKind } from './choices/vocabulary.js';
import type { Dialect } from './dialect.js';
import { Refusal } from './wire.js';

const KINDS = new Map<string, ResourceKind>([
  ['ch', 'charge'],
  ['re', 'refund'],
  ['cus', 'customer'],
  ['pi', 'intent'],
]);

/** Hides the simulator's ids behind the provider's own. A client can only know an id that has been shown. */
export class Ids {
  readonly #dialect: Dialect;
  readonly #shown = new Map<string, { kind: ResourceKind; stripeId: string }>();

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  show(stripeId: string): string {
    const kind = KINDS.get(stripeId.split('_')[0] ?? '');
    if (!kind) throw new RangeError(`A dialect has no id for ${stripeId}.`);
    const { seed, vocabulary } = this.#dialect;
    const digest = createHash('sha256').update(`${seed} ${stripeId}`).digest('hex');
    const publicId = `${vocabulary.noun[kind].slice(0, 3)}-${digest.slice(0, 16)}`.toUpperCase();
    this.#shown.set(publicId, { kind, stripeId });
    return publicId;
  }

  resolve(kind: ResourceKind, publicId: string): string {
    const shown = this.#shown.get(publicId);
    if (shown?.kind !== kind) throw new Refusal('notFound', 'No record of that kind has this id.');
    return shown.stripeId;
  }
}
