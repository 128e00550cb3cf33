import { Refused } from '../../core/answer.js';
import type { VirtualClock } from '../../core/clock.js';
import type { Ledger } from '../../core/ledger.js';
import type { Account } from '../account.js';
import { CURRENCY, formatYuan } from '../money.js';
import { DAY_MS } from '../time.js';
import type { Hold, HoldEvent, HoldOperation, HoldRequest } from './hold.js';

export interface HoldBookParts {
  account: Account;
  clock: VirtualClock;
  ledger: Ledger;
  lifetimeMs: number;
  announce(event: HoldEvent): void;
}

const CANCEL_WINDOW_MS = DAY_MS;
const LEDGER_KINDS = { FREEZE: 'freeze', PAY: 'capture', UNFREEZE: 'release' } as const;

/** Every hold, and the only code that changes one. */
export class HoldBook {
  readonly #byOutOrderNo = new Map<string, Hold>();
  readonly #byAuthNo = new Map<string, Hold>();
  readonly #cancelledUnseen = new Set<string>();
  readonly #parts: HoldBookParts;

  constructor(parts: HoldBookParts) {
    this.#parts = parts;
  }

  all(): Hold[] {
    return [...this.#byOutOrderNo.values()];
  }

  byOutOrderNo(outOrderNo: string): Hold | undefined {
    return this.#byOutOrderNo.get(outOrderNo);
  }

  byAuthNo(authNo: string): Hold | undefined {
    return this.#byAuthNo.get(authNo);
  }

  /** The waiting hold that this request repeats, if any. Refuses a number that cannot be used. */
  findRepeat(request: HoldRequest): Hold | undefined {
    if (this.#cancelledUnseen.has(request.outOrderNo)) throw alreadyClosed();
    const hold = this.#byOutOrderNo.get(request.outOrderNo);
    if (!hold) return undefined;
    requireWaiting(hold);
    if (hold.outRequestNo === request.outRequestNo && hold.amountMinor === request.amountMinor) return hold;
    throw new Refused(
      'UNIQUE_VIOLATION',
      'This out_order_no was first used with another amount or out_request_no.',
    );
  }

  open(request: HoldRequest): Hold {
    return this.findRepeat(request) ?? this.#create(request);
  }

  authorise(hold: Hold): void {
    const { clock, lifetimeMs, announce } = this.#parts;
    requireWaiting(hold);
    const [freeze] = hold.operations;
    hold.status = 'AUTHORIZED';
    hold.frozenMinor = hold.amountMinor;
    hold.restMinor = hold.amountMinor;
    this.#complete(hold, freeze);
    clock.at(clock.now() + lifetimeMs, () => this.expire(hold));
    announce({ topic: 'freeze', hold, operation: freeze });
  }

  /** Closes a waiting request, or releases what is left of a hold. False if it was already over. */
  expire(hold: Hold): boolean {
    if (hold.status !== 'AUTHORIZED') return this.#closeRequest(hold);
    this.#releaseRest(hold, 'expiry');
    return true;
  }

  /** A request number moves money at most once; a repeat finds the first release. */
  unfreeze(hold: Hold, outRequestNo: string, amountMinor: number, notifyUrl?: string): HoldOperation {
    // Before the status, because the release being repeated may be the one that ended the hold.
    const earlier = hold.operations.find((each) => each.type !== 'PAY' && each.outRequestNo === outRequestNo);
    if (earlier?.type === 'UNFREEZE' && earlier.amountMinor === amountMinor) return earlier;
    if (earlier) {
      throw new Refused('UNIQUE_VIOLATION', 'This out_request_no belongs to the freeze or another amount.');
    }
    if (hold.status === 'INIT') throw new Refused('ILLEGAL_STATUS', 'Nothing has been frozen yet.');
    if (hold.status === 'FINISH') throw alreadyFinished();
    if (hold.status === 'CLOSED') throw alreadyClosed();
    if (amountMinor > hold.restMinor) {
      throw new Refused('REQUEST_AMOUNT_EXCEED', `Only ${formatYuan(hold.restMinor)} is still frozen.`);
    }
    const operation = this.#take(hold, 'UNFREEZE', outRequestNo, amountMinor);
    this.#parts.announce({ topic: 'unfreeze', hold, operation, notifyUrl });
    return operation;
  }

  /** The caller has checked `requireCapturable`, and pays the trade. */
  capture(hold: Hold, outTradeNo: string, amountMinor: number, releasesRest: boolean): void {
    this.#take(hold, 'PAY', outTradeNo, amountMinor);
    if (releasesRest && hold.restMinor > 0) this.#releaseRest(hold, 'complete');
  }

  cancel(hold: Hold, notifyUrl?: string): 'close' | 'unfreeze' {
    if (hold.cancelAction) return hold.cancelAction;
    const [freeze] = hold.operations;
    if (freeze.completedAt === undefined) {
      this.#closeRequest(hold);
      hold.cancelAction = 'close';
    } else {
      requireReversible(hold, this.#parts.clock.now() - freeze.completedAt);
      this.#take(hold, 'UNFREEZE', `cancel_${hold.authNo}`, hold.restMinor);
      freeze.status = 'CLOSED';
      hold.cancelAction = 'unfreeze';
    }
    this.#parts.announce({ topic: 'hold-cancel', hold, operation: freeze, notifyUrl });
    return hold.cancelAction;
  }

  /** The freeze may still be on its way, so its number is barred. */
  cancelUnseen(outOrderNo: string): void {
    this.#cancelledUnseen.add(outOrderNo);
  }

  #create(request: HoldRequest): Hold {
    const { account, clock } = this.#parts;
    const { outOrderNo, outRequestNo, amountMinor } = request;
    const hold: Hold = {
      ...request,
      authNo: account.serialNo('hold', outOrderNo, clock.now()),
      status: 'INIT',
      frozenMinor: 0,
      capturedMinor: 0,
      releasedMinor: 0,
      restMinor: 0,
      operations: [this.#newOperation(outOrderNo, 'FREEZE', outRequestNo, amountMinor)],
    };
    this.#byOutOrderNo.set(outOrderNo, hold);
    this.#byAuthNo.set(hold.authNo, hold);
    clock.at(hold.authoriseBefore, () => this.#closeRequest(hold));
    return hold;
  }

  #closeRequest(hold: Hold): boolean {
    if (hold.status !== 'INIT') return false;
    hold.status = 'CLOSED';
    hold.operations[0].status = 'CLOSED';
    return true;
  }

  #releaseRest(hold: Hold, reason: 'expiry' | 'complete'): void {
    const operation = this.#take(hold, 'UNFREEZE', `${reason}_${hold.authNo}`, hold.restMinor);
    this.#parts.announce({ topic: 'unfreeze', hold, operation });
  }

  #take(hold: Hold, type: 'PAY' | 'UNFREEZE', outRequestNo: string, amountMinor: number): HoldOperation {
    const operation = this.#newOperation(hold.outOrderNo, type, outRequestNo, amountMinor);
    hold.operations.push(operation);
    hold.restMinor -= amountMinor;
    if (type === 'PAY') hold.capturedMinor += amountMinor;
    else hold.releasedMinor += amountMinor;
    if (hold.restMinor === 0) hold.status = hold.capturedMinor > 0 ? 'FINISH' : 'CLOSED';
    this.#complete(hold, operation);
    return operation;
  }

  #newOperation(
    outOrderNo: string,
    type: HoldOperation['type'],
    outRequestNo: string,
    amountMinor: number,
  ): HoldOperation {
    const { account, clock } = this.#parts;
    const createdAt = clock.now();
    const operationId = account.serialNo(type, `${outOrderNo} ${outRequestNo}`, createdAt);
    return { type, operationId, outRequestNo, amountMinor, status: 'INIT', createdAt };
  }

  #complete(hold: Hold, operation: HoldOperation): void {
    const { clock, ledger } = this.#parts;
    operation.status = 'SUCCESS';
    operation.completedAt = clock.now();
    ledger.record({
      kind: LEDGER_KINDS[operation.type],
      subject: hold.outOrderNo,
      reference: operation.outRequestNo,
      amountMinor: operation.amountMinor,
      currency: CURRENCY,
      at: operation.completedAt,
    });
  }
}

export function requireHold(hold: Hold | undefined): Hold {
  if (hold) return hold;
  throw new Refused(
    'AUTH_ORDER_NOT_EXIST',
    "There is no such hold. An order string's hold exists only once the buyer has opened it.",
  );
}

export function requireWaiting(hold: Hold): void {
  if (hold.status === 'INIT') return;
  if (hold.status === 'CLOSED') throw alreadyClosed();
  throw new Refused('FREEZE_ALREADY_SUCCESS', 'This hold has already been authorised.');
}

export function requireCapturable(hold: Hold, amountMinor: number): void {
  if (hold.status === 'INIT') throw new Refused('ACQ.AUTH_ORDER_NOT_PAID', 'Nothing has been frozen yet.');
  if (hold.status === 'FINISH') throw new Refused('ACQ.AUTH_ORDER_HAS_FINISHED', 'This hold is finished.');
  if (hold.status === 'CLOSED') throw new Refused('ACQ.AUTH_ORDER_HAS_CLOSED', 'This hold is closed.');
  if (amountMinor > hold.restMinor) {
    throw new Refused('ACQ.AUTH_AMOUNT_NOT_ENOUGH', `Only ${formatYuan(hold.restMinor)} is still frozen.`);
  }
}

function requireReversible(hold: Hold, ageMs: number): void {
  if (hold.status === 'FINISH') throw alreadyFinished();
  if (hold.status === 'CLOSED') throw alreadyClosed();
  if (hold.restMinor < hold.frozenMinor) {
    throw new Refused('ILLEGAL_STATUS', 'Part of this hold was captured or released. Unfreeze the rest.');
  }
  if (ageMs > CANCEL_WINDOW_MS) {
    throw new Refused('CANCEL_OPERATION_TIME_OUT', 'A freeze can be cancelled for 24 hours. Unfreeze it.');
  }
}

function alreadyClosed(): Refused {
  return new Refused('ORDER_ALREADY_CLOSED', 'This hold is closed. A new one needs a new out_order_no.');
}

function alreadyFinished(): Refused {
  return new Refused('ORDER_ALREADY_FINISH', 'This hold was captured, and nothing is left of it.');
}
