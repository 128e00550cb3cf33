import type { Random } from '../../../support/random.js';
import { Refused } from '../../core/answer.js';

export const CODE_BEHAVIOURS = ['pays', 'needs-password', 'declined'] as const;
export type CodeBehaviour = (typeof CODE_BEHAVIOURS)[number];

export interface IssuedCode {
  buyerId: string;
  behaviour: CodeBehaviour;
}

/** The codes that buyers' wallets have handed out. Each works once. */
export class WalletCodes {
  readonly #random: Random;
  readonly #paymentCodes = new Map<string, IssuedCode>();
  readonly #authCodes = new Map<string, string>();
  #issued = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  issuePaymentCode(issued: IssuedCode): string {
    const code = `28${this.#digits(16)}`;
    this.#paymentCodes.set(code, issued);
    return code;
  }

  usePaymentCode(code: string): IssuedCode {
    const issued = this.#paymentCodes.get(code);
    if (!issued) {
      throw new Refused('ACQ.PAYMENT_AUTH_CODE_INVALID', 'This payment code is unknown, or has been used.');
    }
    this.#paymentCodes.delete(code);
    return issued;
  }

  issueAuthCode(buyerId: string): string {
    const code = this.#digits(32);
    this.#authCodes.set(code, buyerId);
    return code;
  }

  /** The id of the buyer who gave the code. */
  useAuthCode(code: string): string {
    const buyerId = this.#authCodes.get(code);
    if (!buyerId) throw new Refused('isv.code-invalid', 'This auth code is unknown, or has been used.');
    this.#authCodes.delete(code);
    return buyerId;
  }

  #digits(count: number): string {
    return this.#random.fork(++this.#issued).digits(count);
  }
}
