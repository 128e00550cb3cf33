import { messageOf } from '../../support/errors.js';
import type { FaultRule, FaultRuleStatus } from './faults.js';
import type { JournalEntry, JournalFilter } from './journal.js';
import type { LedgerEntry } from './ledger.js';
import type { Delivery, Message } from './outbox.js';

/** The control API refused a request, or could not be reached. */
export class ControlError extends Error {
  override readonly name = 'ControlError';
  /** Undefined when there was no answer. */
  readonly status: number | undefined;

  constructor(message: string, status?: number, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

/** `GatewayControls`, from another process. */
export interface ControlClient<Topic extends string = string> {
  clock: { now(): Promise<number>; advance(ms: number): Promise<void> };
  journal: { entries(filter?: JournalFilter): Promise<JournalEntry[]> };
  ledger: { entries(subject?: string): Promise<LedgerEntry[]> };
  outbox: {
    messages(subject?: string): Promise<Message<Topic>[]>;
    deliver(id: string): Promise<Delivery>;
    idle(): Promise<void>;
  };
  faults: {
    add(rule: FaultRule): Promise<{ id: string; remove(): Promise<boolean> }>;
    list(): Promise<FaultRuleStatus[]>;
    remove(id: string): Promise<boolean>;
  };
}

export class ControlConnection {
  readonly #controlUrl: string;

  constructor(controlUrl: string) {
    this.#controlUrl = controlUrl;
  }

  get<Reply>(path: string, filter: Record<string, string | undefined> = {}): Promise<Reply> {
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries(filter)) {
      if (value !== undefined) query.set(name, value);
    }
    return this.#request(`${path}?${query}`, { method: 'GET' });
  }

  post<Reply>(path: string, body: object = {}): Promise<Reply> {
    const headers = { 'content-type': 'application/json' };
    return this.#request(path, { method: 'POST', headers, body: JSON.stringify(body) });
  }

  delete<Reply>(path: string): Promise<Reply> {
    return this.#request(path, { method: 'DELETE' });
  }

  async #request<Reply>(path: string, init: RequestInit): Promise<Reply> {
    let response: Response;
    let reply: unknown;
    try {
      response = await fetch(new URL(path, this.#controlUrl), { ...init, redirect: 'error' });
      reply = await response.json();
    } catch (cause) {
      const problem = `No control API answered at ${this.#controlUrl} (${messageOf(cause)}).`;
      const fix = 'Check that the gateway is running, and that this is its controlUrl rather than its url.';
      throw new ControlError(`${problem} ${fix}`, undefined, { cause });
    }
    if (!response.ok) throw new ControlError((reply as { error: string }).error, response.status);
    return reply as Reply;
  }
}

export function sharedControlClient<Topic extends string>(
  connection: ControlConnection,
): ControlClient<Topic> {
  const removeFault = async (id: string): Promise<boolean> => {
    const { removed } = await connection.delete<{ removed: boolean }>(`/faults/${encodeURIComponent(id)}`);
    return removed;
  };
  return {
    clock: {
      async now() {
        const { now } = await connection.get<{ now: number }>('/clock');
        return now;
      },
      async advance(ms) {
        await connection.post('/clock/advance', { ms });
      },
    },
    journal: { entries: (filter) => connection.get('/journal', { ...filter }) },
    ledger: { entries: (subject) => connection.get('/ledger', { subject }) },
    outbox: {
      messages: (subject) => connection.get('/outbox', { subject }),
      deliver: (id) => connection.post(`/outbox/${encodeURIComponent(id)}/deliver`),
      async idle() {
        await connection.post('/outbox/idle');
      },
    },
    faults: {
      async add(rule) {
        const { id } = await connection.post<{ id: string }>('/faults', rule);
        return { id, remove: () => removeFault(id) };
      },
      list: () => connection.get('/faults'),
      remove: removeFault,
    },
  };
}
