import { withChanges } from '../core/answer.js';
import type { Clock } from '../core/clock.js';
import type { Tampering } from '../core/faults.js';
import type { Draft, Outbox } from '../core/outbox.js';
import type { Account } from './account.js';
import {
  FORM_HEADERS,
  type NotificationOptions,
  type NotificationTopic,
  type OutboxMessage,
  otherId,
} from './notifier.js';
import { withoutEmptyValues, withSignature } from './signing.js';
import { formatBeijingTime } from './time.js';

export type NoticeChanges = Omit<NotificationOptions, 'status'>;

/** A notification about something other than a trade. */
export interface Notice {
  topic: NotificationTopic;
  subject: string;
  url: string | undefined;
  fields: Record<string, string | undefined>;
  /** The fields that the `wrong-amount` fault changes. */
  amountFields: readonly string[];
  /** The field that the `wrong-seller` fault changes. */
  sellerField: string;
}

export interface NoticeParts {
  account: Account;
  clock: Clock;
  outbox: Outbox<NotificationTopic>;
  isManual: boolean;
}

/** Turns what happens to holds and agreements into messages in the outbox. */
export class Notices {
  readonly #parts: NoticeParts;

  constructor(parts: NoticeParts) {
    this.#parts = parts;
  }

  announce(notice: Notice): void {
    const { outbox, isManual } = this.#parts;
    const draft = this.#draft(notice, {});
    if (isManual || notice.url === undefined) outbox.queue(draft);
    else outbox.dispatch(draft);
  }

  compose(notice: Notice, changes: NoticeChanges): OutboxMessage {
    return this.#parts.outbox.queue(this.#draft({ ...notice, topic: 'custom' }, changes));
  }

  #draft(notice: Notice, wanted: NoticeChanges): Draft<NotificationTopic> {
    const { account, clock } = this.#parts;
    const { topic, subject, url } = notice;
    const honestFields = withoutEmptyValues({
      notify_id: account.nextNotifyId(subject, clock.now()),
      notify_time: formatBeijingTime(clock.now()),
      charset: 'utf-8',
      version: '1.0',
      sign_type: 'RSA2',
      app_id: account.appId,
      auth_app_id: account.appId,
      ...notice.fields,
    });
    return {
      topic,
      subject,
      url,
      render(tampering) {
        const changes = tampering ? changesFor(tampering, account, notice) : wanted;
        const unsigned = withChanges(honestFields, changes.fields ?? {});
        const signed = withSignature(account.keys, unsigned, changes.signature ?? 'valid');
        const fields = { ...signed, ...changes.afterSigning };
        return { fields, headers: FORM_HEADERS, body: new URLSearchParams(fields).toString() };
      },
    };
  }
}

function changesFor(tampering: Tampering, account: Account, notice: Notice): NoticeChanges {
  switch (tampering) {
    case 'wrong-amount': {
      const wrong = (name: string): string => (notice.fields[name] === '0.01' ? '0.02' : '0.01');
      return { fields: Object.fromEntries(notice.amountFields.map((name) => [name, wrong(name)])) };
    }
    case 'wrong-app':
      return { fields: { app_id: otherId(account.appId), auth_app_id: otherId(account.appId) } };
    case 'wrong-seller':
      return { fields: { [notice.sellerField]: otherId(account.sellerId) } };
    case 'bad-signature':
      return { signature: 'corrupt' };
    case 'unsigned':
      return { signature: 'missing' };
  }
}
