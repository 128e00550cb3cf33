// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FileTree } from 'paygym';
import type { StripeGateway } from 'paygym/gateways';
import { chooseDialect } from './dialect.js';
import { writeDocs } from './docs/site.js';
import { type DialectFacade, startFacade } from './facade/server.js';
import { writeReference } from './reference.js';

export type { TestCard } from './choices/vocabulary.js';
export type { DialectFacade };

/** The provider's docs site, as Markdown. `index.md` is its home page, and `a/b.md` is linked as `/a/b`. */
export function dialectDocs(seed: number): FileTree {
  return writeDocs(chooseDialect(seed));
}

/** A `solution.py` that is correct for this seed's provider. */
export function dialectReference(seed: number): string {
  return writeReference(chooseDialect(seed));
}

/** Serves this seed's provider on loopback, in front of the simulator. */
export function startDialect(seed: number, stripe: StripeGateway): Promise<DialectFacade> {
  return startFacade(chooseDialect(seed), stripe);
}
