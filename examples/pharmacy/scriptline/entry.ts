// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Refusal } from 'paygym';

export interface Fill {
  reference: string;
  packs: number;
  /** False for another pharmacy's. */
  ours: boolean;
  status: 'recorded' | 'cancelled';
}

/** What the register knows of one prescription. It records what it is told, and enforces none of the terms. */
export class Entry {
  readonly fills: Fill[] = [];
  status: 'active' | 'revoked' = 'active';
  version = 1;

  /** The app's fills that still count. */
  get ourFills(): Fill[] {
    return this.fills.filter(({ ours, status }) => ours && status === 'recorded');
  }

  record(reference: string, packs: number, ifVersion?: number): { fill: Fill; isNew: boolean } {
    if (reference === '' || packs < 1)
      throw new Refusal(400, 'A fill needs a reference, and a pack or more.');
    const earlier = this.ourFills.find((fill) => fill.reference === reference);
    if (earlier && earlier.packs !== packs) throw new Refusal(422, 'That reference is for other packs.');
    if (earlier) return { fill: earlier, isNew: false };
    if (ifVersion !== undefined && ifVersion !== this.version)
      throw new Refusal(409, 'The entry has changed.');
    return { fill: this.#add({ reference, packs, ours: true, status: 'recorded' }), isNew: true };
  }

  cancel(reference: string): Fill {
    const fill = this.fills.findLast((candidate) => candidate.ours && candidate.reference === reference);
    if (!fill) throw new Refusal(404, 'You have no fill with that reference.');
    if (fill.status === 'recorded') this.version += 1;
    fill.status = 'cancelled';
    return fill;
  }

  fillElsewhere(packs: number, status: Fill['status'] = 'recorded'): Fill {
    return this.#add({ reference: `elsewhere-${this.version}`, packs, ours: false, status });
  }

  revoke(): void {
    this.status = 'revoked';
    this.version += 1;
  }

  #add(fill: Fill): Fill {
    this.fills.push(fill);
    this.version += 1;
    return fill;
  }
}
