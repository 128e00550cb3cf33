import { type Answer, outcomeOf, type Refusal, withChanges } from './answer.js';
import type { Exchange, HttpReply, Reply } from './exchange.js';
import type { GatewayErrorForm, LostReplyForm, RequestFault, SignatureMode, Strike } from './faults.js';
import type { JournalEntry } from './journal.js';

/** What a provider supplies so that any request fault can be played on one of its calls. */
export interface CallScript {
  /** Does the work of the call. Runs at most once. */
  run(): Answer;
  encode(answer: Answer, signature: SignatureMode): Reply | Promise<Reply>;
  /** The provider's two ways of saying that it does not know what happened. */
  unknownResults: Record<'unavailable' | 'system-error', Refusal>;
  /** Hears how the call ended: with this answer, or with no proper one. */
  onEnded?(reply?: { answer: Answer; signature: SignatureMode }): void;
}

const HTML = { 'content-type': 'text/html; charset=utf-8' };
const BROKEN_REPLIES: Record<'http-502' | 'garbage', HttpReply> = {
  'http-502': { status: 502, headers: HTML, body: '<html><body><h1>502 Bad Gateway</h1></body></html>' },
  garbage: { status: 200, headers: HTML, body: '<html><body>The system is busy.</body></html>' },
};

/** Answers one call, well or badly, and keeps its journal entry true. */
export class FaultyCall {
  readonly #exchange: Exchange;
  readonly #entry: JournalEntry;
  readonly #script: CallScript;

  constructor(exchange: Exchange, entry: JournalEntry, script: CallScript) {
    this.#exchange = exchange;
    this.#entry = entry;
    this.#script = script;
  }

  play(strike: Strike<RequestFault> | undefined): void {
    if (!strike) {
      this.reply(this.#apply());
      return;
    }
    const { fault } = strike;
    this.#entry.fault = fault.kind;
    this.#exchange.onAbandoned(() => {
      this.#entry.abandonedAt = Date.now();
      this.#script.onEnded?.();
    });
    switch (fault.kind) {
      case 'timeout':
        this.#fail('hang', strike);
        break;
      case 'gateway-error':
        this.#fail(fault.as ?? 'http-502', strike);
        break;
      case 'lost-reply':
        this.#apply();
        this.#fail(fault.as ?? 'hang', strike);
        break;
      case 'hold':
        this.#hold(fault, strike);
        break;
      case 'business-error':
        this.reply({ ok: false, code: fault.code, message: 'The request was refused.' });
        break;
      case 'forged-reply': {
        const echoed = Object.entries(this.#entry.params).filter(([name]) => fault.echo?.includes(name));
        this.reply({ ok: true, fields: { ...Object.fromEntries(echoed), ...fault.fields } }, fault.signature);
        break;
      }
      case 'mismatched-reply': {
        const answer = this.#apply();
        this.reply(answer.ok ? { ok: true, fields: withChanges(answer.fields, fault.fields) } : answer);
        break;
      }
    }
  }

  reply(answer: Answer, signature: SignatureMode = 'valid'): void {
    this.#entry.outcome = outcomeOf(answer);
    if (!answer.ok) this.#entry.detail = answer.message;
    this.#script.onEnded?.({ answer, signature });
    this.#exchange.send(this.#script.encode(answer, signature));
  }

  #apply(): Answer {
    const answer = this.#script.run();
    this.#entry.applied = outcomeOf(answer);
    return answer;
  }

  #fail(form: GatewayErrorForm | LostReplyForm, strike: Strike<RequestFault>): void {
    switch (form) {
      case 'hang':
        strike.onRemoval(() => this.#drop());
        break;
      case 'drop':
        this.#drop();
        break;
      case 'http-502':
      case 'garbage':
        this.#entry.outcome = form;
        this.#script.onEnded?.();
        this.#exchange.send(BROKEN_REPLIES[form]);
        break;
      case 'unavailable':
      case 'system-error':
        this.reply(this.#script.unknownResults[form]);
        break;
    }
  }

  #drop(): void {
    this.#entry.outcome = 'dropped';
    if (this.#entry.abandonedAt === undefined) this.#script.onEnded?.();
    this.#exchange.drop();
  }

  #hold(fault: Extract<RequestFault, { kind: 'hold' }>, strike: Strike<RequestFault>): void {
    const earlyAnswer = fault.at === 'reply' ? this.#apply() : undefined;
    let isReleased = false;
    const release = (): void => {
      if (isReleased) return;
      isReleased = true;
      this.reply(earlyAnswer ?? this.#apply());
    };
    strike.onRemoval(release);
    fault.until?.then(release, release);
  }
}
