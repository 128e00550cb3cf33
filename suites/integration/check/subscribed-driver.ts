// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { StripeDriver } from '../drivers/stripe-driver.js';
import type { StripeMerchant } from '../drivers/stripe-merchant.js';
import type { Note } from '../world/notes.js';

const NOT_SENT = { acknowledged: true, error: 'not sent, as "events" does not list it' };

/** For an endpoint that subscribes to only some types. Scenarios ask for the others too, so those are held back here. */
export class SubscribedDriver extends StripeDriver {
  readonly #types: readonly string[];

  constructor(merchant: StripeMerchant, currency: string, types: readonly string[]) {
    super(merchant, currency);
    this.#types = types;
    const { outbox } = merchant.gateway;
    const deliver = outbox.deliver.bind(outbox);
    outbox.deliver = async (id, ...rest) => {
      const type = outbox.messages().find((message) => message.id === id)?.topic ?? '';
      return types.includes(type) ? deliver(id, ...rest) : NOT_SENT;
    };
  }

  override narrate(report: (note: Note) => void): void {
    const isHeldBack = (note: Note): boolean => {
      const [, type] = /^Sends (\w+(?:\.\w+)+)/.exec(note.tell()?.text ?? '') ?? [];
      return type !== undefined && !this.#types.includes(type);
    };
    super.narrate((note) => {
      if (!isHeldBack(note.answers ?? note)) report(note);
    });
  }
}
