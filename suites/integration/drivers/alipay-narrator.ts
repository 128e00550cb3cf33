// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { TimelineMessage } from 'paygym';
import {
  type AlipayGateway,
  BILL_DOWNLOAD,
  type Delivery,
  formatYuan,
  type GatewayEvent,
  type JournalEntry,
  type LedgerEntry,
} from 'paygym/gateways';
import type { Note } from '../world/notes.js';
import { describeCall, describeDelivery, describeEnding, describeVisit } from './alipay-wording.js';

type Queued = Extract<GatewayEvent, { kind: 'queued' }>['message'];

const HANDLES = ['trade_no', 'qr_code', 'code_value'];

/** Longer numbers belong to a call that Alipay refuses, and are not worth the memory. */
const MAX_NUMBERS_LENGTH = 256;

const toItself = (text: string): TimelineMessage => ({ from: 'gateway', to: 'gateway', text });
const fromBuyer = (text: string): TimelineMessage => ({ from: 'buyer', to: 'gateway', text });

/** By the topic of the notification that announces it. The ledger tells of whatever moves money. */
const CHANGES = new Map([
  ['sign', fromBuyer('Signs the agreement')],
  ['unsign', toItself('The agreement ends')],
  ['closed', toItself('The trade closes')],
  ['finished', toItself('The trade finishes, and can no longer be refunded')],
]);

/** The topics that an app would be waiting for. */
const AWAITED_TOPICS = ['payment', 'freeze', 'sign'];

/** Turns what the Alipay simulator does into notes for timelines. */
export class AlipayNarrator {
  readonly #report: (note: Note) => void;
  readonly #requests = new WeakMap<JournalEntry, Note>();
  readonly #serverCalls = new WeakSet<JournalEntry>();
  /** The calls by which the app itself takes money, by out_trade_no. */
  readonly #charges = new Map<string, { subject: string | undefined; isCapture: boolean }>();
  readonly #messages = new Map<string, Queued>();
  /** By subject: the notification that nothing else has happened since. */
  readonly #justQueued = new Map<string | undefined, Queued>();
  readonly #sentAtOnce = new WeakSet<Queued>();

  constructor(gateway: AlipayGateway, report: (note: Note) => void) {
    this.#report = report;
    gateway.watch((event) => this.#hear(event));
  }

  /** Returns the function that notes the app's reply. */
  noteDelivery(messageId: string, description: string): (delivery: Delivery) => void {
    const message = this.#messages.get(messageId);
    const subject = this.#ownerOf(message?.subject);
    if (message && this.#justQueued.get(subject) === message) this.#sentAtOnce.add(message);
    const text = `Sends ${description}${message?.attempts ? ', again' : ''}`;
    const request: Note = { subject, tell: () => ({ from: 'gateway', to: 'app', text }) };
    this.#report(request);
    return (delivery) => {
      const tell = () => ({ from: 'app', to: 'gateway', text: describeDelivery(delivery) });
      this.#report({ subject, answers: request, tell });
    };
  }

  #hear(event: GatewayEvent): void {
    switch (event.kind) {
      case 'journalled':
        if (event.entry.kind === 'request') this.#noteRequest(event.entry);
        break;
      case 'called':
        this.#serverCalls.add(event.entry);
        break;
      case 'ended':
        this.#noteEnding(event);
        break;
      case 'money-moved':
        this.#report({
          subject: this.#ownerOf(event.entry.subject),
          tell: () => this.#tellMoney(event.entry),
        });
        break;
      case 'queued':
        this.#noteQueued(event.message);
        break;
    }
  }

  #noteRequest(entry: JournalEntry): void {
    const { operation, params, subject } = entry;
    const chargeNumber = operation === 'alipay.trade.pay' && params.out_trade_no;
    if (typeof chargeNumber === 'string' && `${chargeNumber}${subject}`.length <= MAX_NUMBERS_LENGTH) {
      this.#charges.set(chargeNumber, { subject, isCapture: Boolean(params.auth_no) });
    }
    const tell = (): TimelineMessage | undefined => {
      const isFromApp = this.#serverCalls.has(entry) || operation === BILL_DOWNLOAD;
      if (isFromApp) return { from: 'app', to: 'gateway', text: describeCall(entry) };
      const text = describeVisit(entry);
      return text === undefined ? undefined : fromBuyer(text);
    };
    const note = { ...scopeOf(entry), tell, keptLength: JSON.stringify(entry).length };
    this.#justQueued.delete(subject);
    this.#requests.set(entry, note);
    this.#report(note);
  }

  #noteEnding({ entry, reply }: Extract<GatewayEvent, { kind: 'ended' }>): void {
    const fields = reply?.answer.ok && !entry.fault ? reply.answer.fields : {};
    // A held call can end twice: the app gives up, and later it is released.
    const then = { ...entry };
    this.#report({
      ...scopeOf(entry),
      answers: this.#requests.get(entry),
      handles: HANDLES.map((name) => fields[name]).filter((value) => typeof value === 'string'),
      tell: () => ({ from: 'gateway', to: 'app', text: describeEnding(then, reply) }),
    });
  }

  #noteQueued(message: Queued): void {
    const subject = this.#ownerOf(message.subject);
    this.#messages.set(message.id, message);
    const change = CHANGES.get(message.topic);
    if (change) this.#report({ subject, tell: () => change });
    if (message.url === undefined || !AWAITED_TOPICS.includes(message.topic)) return;
    this.#justQueued.set(subject, message);
    const held = toItself(`Holds back its "${message.topic}" notification`);
    this.#report({ subject, tell: () => (this.#sentAtOnce.has(message) ? undefined : held) });
  }

  #tellMoney({ kind, subject, amountMinor }: LedgerEntry): TimelineMessage | undefined {
    const amount = `¥${formatYuan(amountMinor)}`;
    switch (kind) {
      case 'payment': {
        const charge = this.#charges.get(subject);
        if (!charge) return fromBuyer(`Pays ${amount}`);
        // A capture is in the ledger twice.
        return charge.isCapture ? undefined : toItself(`Takes ${amount} from the buyer`);
      }
      case 'refund':
        return toItself(`Refunds ${amount} to the buyer`);
      case 'freeze':
        return fromBuyer(`Lets ${amount} be frozen`);
      case 'capture':
        return toItself(`Takes ${amount} from the frozen funds`);
      case 'release':
        return toItself(`Unfreezes ${amount}`);
      default:
        return undefined;
    }
  }

  /** A charge belongs to its agreement, and a capture to its hold. */
  #ownerOf(subject: string | undefined): string | undefined {
    return this.#charges.get(subject ?? '')?.subject ?? subject;
  }
}

/** A bill covers every order. */
function scopeOf({ operation, subject }: JournalEntry): Pick<Note, 'subject' | 'isForAll'> {
  return operation === BILL_DOWNLOAD || operation.includes('.bill.') ? { isForAll: true } : { subject };
}
