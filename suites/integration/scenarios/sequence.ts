// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { GatewayBase, ShopBase } from '../world/world.js';
import type { Scenario } from './scenario.js';

/** One item that runs related scenarios in turn. It has the first one's id and severity, and the risks of all. */
export function sequence<Shop extends ShopBase, Gateway extends GatewayBase>(
  title: string,
  ...scenarios: readonly [Scenario<Shop, Gateway>, ...Scenario<Shop, Gateway>[]]
): Scenario<Shop, Gateway> {
  return {
    ...scenarios[0],
    title,
    risks: [...new Set(scenarios.flatMap(({ risks = [] }) => risks))],
    async check(check) {
      for (const scenario of scenarios) await scenario.check(check);
    },
  };
}
