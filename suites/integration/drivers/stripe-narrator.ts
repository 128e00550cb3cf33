// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Turns what the Stripe simulator does into notes for timelines. Only named fields are shown, so no secret is.
import type { TimelineMessage } from 'paygym';
import type { Delivery, GatewayEvent, JournalEntry, LedgerEntry, StripeGateway } from 'paygym/gateways';
import { quote } from '../world/app-wording.js';
import type { Note } from '../world/notes.js';
import { BROKEN_ENDINGS, describeDelivery, endOf, FAULTS } from './alipay-wording.js';
import type { QueuedEvent } from './stripe-events.js';

type Ended = Extract<GatewayEvent, { kind: 'ended' }>;

/** What the narrator needs to know of the driver's trades. */
export interface StripeSubjects {
  ofCall(entry: JournalEntry): string | undefined;
  ofObject(id: string): string | undefined;
  format(amountMinor: number): string;
}

const toItself = (text: string): TimelineMessage => ({ from: 'gateway', to: 'gateway', text });
const fromBuyer = (text: string): TimelineMessage => ({ from: 'buyer', to: 'gateway', text });

/** By the event that announces it. The ledger tells of whatever moves money. */
const CHANGES = new Map([
  ['payment_intent.processing', fromBuyer('Pays by bank debit, which takes days')],
  ['payment_intent.payment_failed', toItself('The payment fails')],
  ['payment_intent.canceled', toItself('The payment intent is cancelled')],
  ['checkout.session.expired', toItself('The session expires')],
  ['charge.dispute.closed', toItself('The dispute ends')],
]);

export class StripeNarrator {
  readonly #subjects: StripeSubjects;
  readonly #report: (note: Note) => void;
  readonly #requests = new WeakMap<JournalEntry, Note>();
  /** Calls that were well formed. The others are refused before they begin. */
  readonly #admitted = new WeakSet<JournalEntry>();

  constructor(gateway: StripeGateway, subjects: StripeSubjects, report: (note: Note) => void) {
    this.#subjects = subjects;
    this.#report = report;
    gateway.watch((event) => this.#hear(event));
  }

  /** `how` says what is wrong with a made-up event. Returns the function that notes the app's reply. */
  noteDelivery(
    subject: string,
    { topic, attempts }: QueuedEvent,
    how?: string,
  ): (delivery: Delivery) => void {
    const text = `Sends ${topic}${how ? `, one of ${how}` : ''}${attempts ? ', again' : ''}`;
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
        this.#admitted.add(event.entry);
        break;
      case 'ended':
        this.#noteEnding(event);
        break;
      case 'money-moved':
        this.#noteAbout(event.entry.subject, this.#describeMoney(event.entry));
        break;
      case 'queued':
        this.#noteAbout(event.message.subject, CHANGES.get(event.message.topic));
        break;
    }
  }

  #noteAbout(objectId: string, message: TimelineMessage | undefined): void {
    if (message) this.#report({ subject: this.#subjects.ofObject(objectId), tell: () => message });
  }

  #noteRequest(entry: JournalEntry): void {
    const tell = () => ({ from: 'app', to: 'gateway', text: this.#describeCall(entry) });
    const note = this.#aboutCall(entry, { tell, keptLength: JSON.stringify(entry).length });
    this.#requests.set(entry, note);
    this.#report(note);
  }

  #noteEnding({ entry, reply }: Ended): void {
    // A held call can end twice: the app gives up, and later it is released.
    const text = describeEnding(entry, reply);
    const { url, client_secret } = reply?.answer.ok ? reply.answer.fields : ({} as Record<string, unknown>);
    const isMade = entry.made !== undefined;
    const handles = [url, client_secret].filter(
      (value): value is string => isMade && typeof value === 'string',
    );
    const tell = () => ({ from: 'gateway', to: 'app', text });
    this.#report(this.#aboutCall(entry, { answers: this.#requests.get(entry), handles, tell }));
  }

  /** Stripe chooses the id of a trade, so the call that starts one has no subject until it has run. */
  #aboutCall(entry: JournalEntry, note: Note): Note {
    const subjects = this.#subjects;
    const known = entry.subject === undefined ? undefined : subjects.ofCall(entry);
    return {
      ...note,
      get subject() {
        return known ?? subjects.ofCall(entry);
      },
    };
  }

  #describeCall(entry: JournalEntry): string {
    const { operation, params, subject, idempotencyKey, fault, outcome } = entry;
    const details = [
      subject && endOf(quote(subject)),
      typeof params.amount === 'number' && this.#subjects.format(params.amount),
      idempotencyKey && operation.endsWith('.create') && `key ${endOf(quote(idempotencyKey))}`,
    ];
    const about = details.filter(Boolean).join(', ');
    const struck = fault ? `. Fault: ${FAULTS.get(fault) ?? fault}` : '';
    const refusal = this.#admitted.has(entry) ? '' : ` → refused with ${outcome}`;
    return `Calls ${quote(operation)}${about && ` (${about})`}${struck}${refusal}`;
  }

  #describeMoney({ kind, amountMinor }: LedgerEntry): TimelineMessage | undefined {
    const amount = this.#subjects.format(amountMinor);
    if (kind === 'payment') return fromBuyer(`Pays ${amount}`);
    if (kind === 'refund') return toItself(`Refunds ${amount} to the buyer`);
    if (kind === 'dispute') return fromBuyer(`Disputes the payment, and gets ${amount} back`);
    return kind === 'dispute-reversal'
      ? toItself(`Returns the disputed ${amount} to the merchant`)
      : undefined;
  }
}

function describeEnding({ outcome, abandonedAt }: JournalEntry, reply: Ended['reply']): string {
  if (!reply) return BROKEN_ENDINGS.get(outcome) ?? outcome;
  const { answer } = reply;
  const late = abandonedAt === undefined ? '' : ', after the app has hung up';
  if (!answer.ok) return `${answer.code}${late}`;
  const { status, payment_status, data } = answer.fields;
  if (Array.isArray(data)) return `a list of ${data.length}${late}`;
  return `${[status, payment_status].filter(Boolean).join(', ') || 'success'}${late}`;
}
