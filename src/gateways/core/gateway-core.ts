import type { RequestListener } from 'node:http';
import { messageOf, UsageError } from '../../support/errors.js';
import { unknownName } from '../../support/nearest.js';
import { type Clock, VirtualClock } from './clock.js';
import { Courier } from './courier.js';
import { type DestinationOptions, Destinations } from './destinations.js';
import {
  type FaultHandle,
  type FaultRule,
  type FaultRuleStatus,
  FaultRules,
  isDeliveryFault,
} from './faults.js';
import { Journal, type JournalEntry, type JournalFilter } from './journal.js';
import { Ledger, type LedgerEntry } from './ledger.js';
import { type Listener, listenOnLoopback } from './listener.js';
import { type Delivery, type DeliveryPolicy, deliveryOperation, type Message, Outbox } from './outbox.js';
import { Watchers } from './watchers.js';

export interface GatewayOptions extends DestinationOptions {
  /** Default 0: any free port. */
  port?: number;
  /** Default 0: any free port. False: no control listener. */
  controlPort?: number | false;
  /** Ids come from it; keys never do. Default 0. */
  seed?: number;
  /** `manual`: notifications are queued, sent only by `outbox.deliver` and never retried. Default `automatic`. */
  delivery?: 'automatic' | 'manual';
  /** How long a receiver has to answer a notification. Default 10 seconds. */
  deliveryTimeoutMs?: number;
  /** Epoch milliseconds. The clock starts there and moves only when it is advanced. Default: it runs. */
  frozenAt?: number;
  /** For code that nobody trusts: requests other than queries get 429 once there have been very many. */
  isRationed?: boolean;
}

/** What every simulator lets a test see and do, whatever its provider. */
export interface GatewayControls<Topic extends string = string> {
  clock: Clock;
  journal: { entries(filter?: JournalFilter): JournalEntry[] };
  ledger: { entries(subject?: string): LedgerEntry[] };
  outbox: {
    messages(subject?: string): Message<Topic>[];
    /** Sends a message now, again if it was already sent. */
    deliver(id: string): Promise<Delivery>;
    /** Resolves once nothing is being sent. */
    idle(): Promise<void>;
  };
  faults: {
    add(rule: FaultRule): FaultHandle;
    list(): FaultRuleStatus[];
    /** False when there is no such rule. */
    remove(id: string): boolean;
  };
}

export interface ProviderProfile<Topic extends string> extends DeliveryPolicy {
  /** The calls that request faults can strike. */
  operations: readonly string[];
  topics: readonly Topic[];
}

const DEFAULT_DELIVERY_TIMEOUT_MS = 10_000;

/** The provider-neutral parts of one simulator, wired together. */
export class GatewayCore<Topic extends string> {
  readonly clock: VirtualClock;
  readonly watchers = new Watchers();
  readonly journal = new Journal(undefined, this.watchers);
  readonly ledger = new Ledger(this.watchers);
  readonly faults = new FaultRules();
  readonly outbox: Outbox<Topic>;
  readonly #profile: ProviderProfile<Topic>;
  readonly #destinations: Destinations;
  readonly #courier: Courier;
  readonly #listeners: Listener[] = [];

  constructor(profile: ProviderProfile<Topic>, options: GatewayOptions) {
    this.#profile = profile;
    this.clock = new VirtualClock(options.frozenAt);
    this.#destinations = new Destinations(options);
    this.#courier = new Courier(options.deliveryTimeoutMs ?? DEFAULT_DELIVERY_TIMEOUT_MS);
    const { clock, journal, faults, watchers } = this;
    const parts = {
      clock,
      journal,
      faults,
      watchers,
      destinations: this.#destinations,
      courier: this.#courier,
    };
    this.outbox = new Outbox(parts, profile);
  }

  async listen(port: number, handler: RequestListener): Promise<Listener> {
    const listener = await listenOnLoopback(port, handler);
    this.#listeners.push(listener);
    this.#destinations.forbidPort(listener.port);
    return listener;
  }

  /** Loads the routes on the first request: their router and schemas cost more to import than a simulator. */
  async listenForControl(
    port: number | false,
    load: () => Promise<RequestListener>,
  ): Promise<string | undefined> {
    if (port === false) return undefined;
    let routes: Promise<RequestListener> | undefined;
    const listener = await this.listen(port, (incoming, outgoing) => {
      routes ??= load();
      routes.then(
        (handle) => handle(incoming, outgoing),
        (error) => outgoing.writeHead(500).end(JSON.stringify({ error: messageOf(error) })),
      );
    });
    return listener.url;
  }

  controls(): GatewayControls<Topic> {
    const { clock, journal, ledger, outbox } = this;
    const faults: GatewayControls['faults'] = {
      add: (rule) => this.#addFault(rule),
      list: () => this.faults.list(),
      remove: (id) => this.faults.remove(id),
    };
    return { clock, journal, ledger, outbox, faults };
  }

  async close(): Promise<void> {
    this.clock.stop();
    this.#courier.close();
    await Promise.all(this.#listeners.splice(0).map((listener) => listener.close()));
  }

  /** A rule that could never strike would let a test pass without testing anything, so it is refused. */
  #addFault(rule: FaultRule): FaultHandle {
    const { operation, fault } = rule;
    const deliveries = this.#profile.topics.map(deliveryOperation);
    const operations = isDeliveryFault(fault) ? deliveries : this.#profile.operations;
    if (operation === undefined || operations.includes(operation)) return this.faults.add(rule);

    const hint = `A "${fault.kind}" fault applies to ${operations.join(', ')}.`;
    const isKnown = deliveries.includes(operation) || this.#profile.operations.includes(operation);
    throw isKnown ? new UsageError(hint) : unknownName('operation', operation, operations, hint);
  }
}
