// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Environment } from 'paygym';
import type { AgentPayment, AlipayGateway, JournalEntry, PayingAgent, RequestFault } from 'paygym/gateways';
import type { Note } from '../world/notes.js';
import type { AgentGateway, ProofCall } from './a2m.js';
import { AlipayDriver } from './alipay-driver.js';
import type { InjectedFault } from './gateway.js';

const METHODS: Readonly<Record<ProofCall, string>> = {
  verify: 'alipay.aipay.agent.payment.verify',
  confirm: 'alipay.aipay.agent.fulfillment.confirm',
};

export class AlipayAgentDriver implements AgentGateway {
  readonly settings = { verificationKey: 'ALIPAY_PUBLIC_KEY', timeoutMs: 'ALIPAY_TIMEOUT_MS' };
  readonly port: number;
  readonly env: Environment;
  readonly agent: PayingAgent;
  readonly #gateway: AlipayGateway;

  constructor(gateway: AlipayGateway) {
    this.#gateway = gateway;
    this.port = gateway.port;
    this.env = gateway.env;
    this.agent = gateway.agent;
  }

  get secretFragments(): string[] {
    return new AlipayDriver(this.#gateway).secretFragments;
  }

  now(): number {
    return this.#gateway.clock.now();
  }

  calls({ subject, tradeNo }: AgentPayment, call: ProofCall): JournalEntry[] {
    return this.#gateway.journal
      .entries({ subject, operation: METHODS[call] })
      .filter(({ params }) => params.trade_no === tradeNo);
  }

  isConfirmed({ subject, tradeNo }: AgentPayment): boolean {
    return this.agent.payments(subject).some((paid) => paid.tradeNo === tradeNo && paid.confirmations > 0);
  }

  inject({ tradeNo }: AgentPayment, call: ProofCall, fault: RequestFault): InjectedFault {
    const when = (params: Record<string, unknown>): boolean => params.trade_no === tradeNo;
    return this.#gateway.faults.add({ operation: METHODS[call], when, fault });
  }

  /** A challenge leaves nothing open at the gateway. */
  expireAll(): void {}

  advanceClock(ms: number): void {
    this.#gateway.clock.advance(ms);
  }

  narrate(report: (note: Note) => void): void {
    new AlipayDriver(this.#gateway).narrate(report);
  }

  close(): Promise<void> {
    return this.#gateway.close();
  }
}
