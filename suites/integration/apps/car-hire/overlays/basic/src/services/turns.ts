// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** Lets one piece of work at a time talk to Alipay about a booking. */
export class Turns {
  readonly #last = new Map<number, Promise<unknown>>();

  async take<Result>(bookingId: number, work: () => Promise<Result>): Promise<Result> {
    const turn = Promise.allSettled([this.#last.get(bookingId)]).then(work);
    this.#last.set(bookingId, turn);
    try {
      return await turn;
    } finally {
      if (this.#last.get(bookingId) === turn) this.#last.delete(bookingId);
    }
  }
}
