import { UsageError } from '../../support/errors.js';

export const SIGNATURE_MODES = ['valid', 'corrupt', 'wrong-key', 'missing'] as const;
export type SignatureMode = (typeof SIGNATURE_MODES)[number];

export const GATEWAY_ERROR_FORMS = ['http-502', 'garbage', 'unavailable', 'system-error'] as const;
export type GatewayErrorForm = (typeof GATEWAY_ERROR_FORMS)[number];

export const LOST_REPLY_FORMS = ['hang', 'drop', 'http-502', 'unavailable', 'system-error'] as const;
export type LostReplyForm = (typeof LOST_REPLY_FORMS)[number];

/** Something that goes wrong with a call from the merchant's server. */
export type RequestFault =
  /** Not applied, never answered. */
  | { kind: 'timeout' }
  /** Not applied. `as` defaults to `http-502`. */
  | { kind: 'gateway-error'; as?: GatewayErrorForm }
  /** Applied, and then the answer is lost. `as` defaults to `hang`. */
  | { kind: 'lost-reply'; as?: LostReplyForm }
  /** Waits, before or after being applied, until the rule is removed or `until` settles. */
  | { kind: 'hold'; at: 'request' | 'reply'; until?: Promise<unknown> }
  /** Not applied; refused with this code and properly signed. */
  | { kind: 'business-error'; code: string }
  /** Not applied; answered with a success that has exactly these business fields, and the request's own in `echo`. */
  | { kind: 'forged-reply'; fields: Record<string, unknown>; signature: SignatureMode; echo?: string[] }
  /** Applied; the real success with these fields replaced (null removes one), validly signed. */
  | { kind: 'mismatched-reply'; fields: Record<string, unknown> };

export const TAMPERINGS = ['wrong-amount', 'wrong-app', 'wrong-seller', 'bad-signature', 'unsigned'] as const;
export type Tampering = (typeof TAMPERINGS)[number];

export const DELIVERY_FAULT_KINDS = [...TAMPERINGS, 'replay', 'hold-delivery', 'reorder', 'drop'] as const;

/** Something that goes wrong with one automatic attempt to deliver a notification. */
export interface DeliveryFault {
  kind: (typeof DELIVERY_FAULT_KINDS)[number];
}

export type Fault = RequestFault | DeliveryFault;

export interface FaultRule {
  /** Only this operation. Default: any. */
  operation?: string;
  /** Only this order. Default: any. */
  subject?: string;
  /** Only calls whose fields pass this test, as when the order's number is not known yet. In process only. */
  when?(params: Record<string, unknown>, subject?: string): boolean;
  /** How often it strikes. Default: until removed. */
  times?: number;
  fault: Fault;
}

export interface FaultHandle {
  readonly id: string;
  readonly hits: number;
  /** Ends the rule. What it holds is released, and requests that it left hanging are dropped. */
  remove(): void;
}

export interface FaultRuleStatus extends FaultRule {
  id: string;
  hits: number;
}

export interface FaultTarget {
  operation: string;
  subject: string | undefined;
  /** Another subject that rules may name it by. */
  alias?: string | undefined;
  params?: Record<string, unknown>;
}

/** One occasion on which a rule struck. */
export interface Strike<Kind extends Fault> {
  fault: Kind;
  onRemoval(release: () => void): void;
}

interface ActiveRule {
  status: FaultRuleStatus;
  releases: (() => void)[];
}

export function isDeliveryFault(fault: Fault): fault is DeliveryFault {
  return (DELIVERY_FAULT_KINDS as readonly string[]).includes(fault.kind);
}

export function isRequestFault(fault: Fault): fault is RequestFault {
  return !isDeliveryFault(fault);
}

export class FaultRules {
  readonly #rules = new Map<string, ActiveRule>();
  #added = 0;

  add(rule: FaultRule): FaultHandle {
    if (rule.times !== undefined && (!Number.isInteger(rule.times) || rule.times < 1)) {
      throw new UsageError(
        `A fault cannot strike ${rule.times} times. Give 1 or more, or leave "times" out.`,
      );
    }
    const status: FaultRuleStatus = { ...rule, id: `fault-${++this.#added}`, hits: 0 };
    this.#rules.set(status.id, { status, releases: [] });
    return {
      id: status.id,
      get hits() {
        return status.hits;
      },
      remove: () => {
        this.remove(status.id);
      },
    };
  }

  /** False when there is no such rule. */
  remove(id: string): boolean {
    const rule = this.#rules.get(id);
    if (!rule) return false;
    this.#rules.delete(id);
    for (const release of rule.releases) release();
    return true;
  }

  list(): FaultRuleStatus[] {
    return Array.from(this.#rules.values(), (rule) => ({ ...rule.status }));
  }

  /** Finds the oldest rule that applies to the target, and counts the hit. */
  strike<Kind extends Fault>(
    target: FaultTarget,
    isWanted: (fault: Fault) => fault is Kind,
  ): Strike<Kind> | undefined {
    for (const { status, releases } of this.#rules.values()) {
      if (!isWanted(status.fault) || !applies(status, target)) continue;
      status.hits += 1;
      return { fault: status.fault, onRemoval: (release) => releases.push(release) };
    }
    return undefined;
  }
}

function applies(rule: FaultRuleStatus, target: FaultTarget): boolean {
  if (rule.times !== undefined && rule.hits >= rule.times) return false;
  if (rule.operation !== undefined && rule.operation !== target.operation) return false;
  if (rule.when && !rule.when(target.params ?? {}, target.subject)) return false;
  return rule.subject === undefined || rule.subject === target.subject || rule.subject === target.alias;
}
