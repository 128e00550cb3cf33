// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the gateway does to the calls that a step leads to.
import type { ChaosMove, ChaosStep } from 'paygym';
import { type CallFault, type InjectedFault, UNKNOWN_RESULTS } from '../drivers/gateway.js';
import { tellMishap } from './telling.js';
import type { Progress, Traffic } from './traffic.js';

/** One kind of call that an app makes about a story's subject. */
export interface CallKind {
  /** Such as "the refund call". */
  name: string;
  /** False for a query. */
  isChange: boolean;
  inject(fault: CallFault): InjectedFault[];
}

/** The options of any move that may make the app call its gateway. `calm` is the percentage with no mishap. */
export function mishapOptions(calm: number): NonNullable<ChaosMove['options']> {
  const share = (100 - calm) / 10;
  return {
    mishap: {
      calm,
      'lost-reply': share * 3,
      error: share * 1.5,
      'hold-reply': share * 3.5,
      'hold-request': share * 2,
    },
    errorForm: Object.fromEntries(UNKNOWN_RESULTS.map((form) => [form, 1])),
    calls: { 'any-call': 2, 'changes-only': 1 },
    span: { once: 3, lasting: 2 },
  };
}

/** True when an earlier step may have left something for a `release` to end. */
export function mayNeedRelease(earlier: readonly ChaosStep[]): boolean {
  const since = earlier.slice(earlier.findLastIndex(({ move }) => move === 'release') + 1);
  return since.some(({ choices }) => {
    const fault = faultOf(choices);
    return fault !== undefined && (fault.kind === 'hold' || choices.span === 'lasting');
  });
}

function faultOf({ mishap, errorForm }: ChaosStep['choices']): CallFault | undefined {
  const as = UNKNOWN_RESULTS.find((form) => form === errorForm) ?? 'http-error';
  if (mishap === 'lost-reply' || mishap === 'error') return { kind: mishap, as };
  if (mishap === 'hold-reply') return { kind: 'hold', at: 'reply' };
  return mishap === 'hold-request' ? { kind: 'hold', at: 'request' } : undefined;
}

interface Trap {
  call: CallKind;
  fault: CallFault;
  injected: InjectedFault;
}

/** One story's faults. Held calls and lasting errors stay until they are released. */
export class Mishaps {
  readonly #traffic: Traffic;
  readonly #gatewayName: string;
  readonly #calls: readonly CallKind[];
  #traps: Trap[] = [];
  #unanswered: Promise<unknown>[] = [];

  constructor(traffic: Traffic, gatewayName: string, calls: readonly CallKind[]) {
    this.#traffic = traffic;
    this.#gatewayName = gatewayName;
    this.#calls = calls;
    traffic.watchHolder(() => this.#heldCalls > 0);
  }

  /** Sends `copies` of a request at once under a step's mishap. `told` says in sentences what befell their calls. */
  async send<Answer>(
    { choices }: ChaosStep,
    request: () => Promise<Answer>,
    copies = 1,
  ): Promise<{ progress: Progress<Answer[]>; told: string[] }> {
    const fault = faultOf(choices);
    const calls = this.#calls.filter(({ isChange }) => isChange || choices.calls !== 'changes-only');
    const laid = fault ? this.#lay(calls, fault) : [];
    const meeting = !fault && copies > 1 ? this.#lay(this.#calls, { kind: 'hold', at: 'reply' }) : [];
    const hitsBefore = new Map(this.#traps.map((trap) => [trap, trap.injected.hits]));
    const heldBefore = this.#heldCalls;

    const answers = Promise.all(Array.from({ length: copies }, request));
    const follow = () => this.#traffic.follow(answers, () => this.#heldCalls >= heldBefore + copies);
    if (meeting.length > 0) {
      // No copy hears from the gateway until the others have come as far as they can, so their race is no matter of luck.
      await follow();
      this.#remove((trap) => meeting.includes(trap));
    }
    const progress = await follow();
    if (progress.kind === 'answered') await this.#traffic.linger();
    else this.#unanswered.push(answers);

    const sprung = this.#traps.filter((trap) => trap.injected.hits > (hitsBefore.get(trap) ?? 0));
    const told = new Set(sprung.map((trap) => tellMishap(this.#gatewayName, trap.call.name, trap.fault)));
    const isLasting = fault !== undefined && fault.kind !== 'hold' && choices.span === 'lasting';
    if (isLasting) {
      const which = choices.calls === 'changes-only' ? 'call that changes something' : 'call';
      told.add(`From now on, ${tellMishap(this.#gatewayName, `every such ${which}`, fault)}`);
    } else {
      this.#remove((trap) => laid.includes(trap) && !isHolding(trap));
    }
    return { progress, told: [...told] };
  }

  /** The `release` step. Undefined when there is nothing to release. */
  async release(): Promise<string | undefined> {
    const held = [...new Set(this.#traps.filter(isHolding).map(({ call }) => call.name))];
    const isFailing = this.#traps.some(({ fault }) => fault.kind !== 'hold');
    if (held.length === 0 && !isFailing) return undefined;
    this.removeAll();
    await this.#traffic.catchUp(this.#unanswered.splice(0));
    await this.#traffic.linger();
    const deeds = [
      ...(held.length > 0 ? [`releases ${held.join(' and ')}`] : []),
      ...(isFailing ? ['works again'] : []),
    ];
    return `${this.#gatewayName} ${deeds.join(', and ')}.`;
  }

  removeHolds(): void {
    this.#remove(({ fault }) => fault.kind === 'hold');
  }

  removeAll(): void {
    this.#remove(() => true);
  }

  get #heldCalls(): number {
    return this.#traps.filter(isHolding).reduce((sum, { injected }) => sum + injected.hits, 0);
  }

  #lay(calls: readonly CallKind[], fault: CallFault): Trap[] {
    const laid = calls.flatMap((call) => call.inject(fault).map((injected) => ({ call, fault, injected })));
    this.#traps.push(...laid);
    return laid;
  }

  #remove(isOver: (trap: Trap) => boolean): void {
    const over = this.#traps.filter(isOver);
    this.#traps = this.#traps.filter((trap) => !over.includes(trap));
    for (const { injected } of over) injected.remove();
  }
}

function isHolding({ fault, injected }: Trap): boolean {
  return fault.kind === 'hold' && injected.hits > 0;
}
