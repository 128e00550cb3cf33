// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Check, CheckedItem, Item, JudgedItem } from 'paygym';
import type { GatewayDriver } from '../drivers/gateway.js';
import type { ShopDriver } from '../drivers/shop.js';
import type { GatewayBase, ShopBase, World } from '../world/world.js';

export type Dimension =
  | 'product-apis'
  | 'transaction-creation'
  | 'front-back-end'
  | 'payment-confirmation'
  | 'business-fulfilment'
  | 'exception-handling'
  | 'refund-boundaries'
  | 'fund-safety';

/** What every advanced task must grade, wherever its product allows. */
export const CORE_RISKS = [
  'wrong-amount',
  'wrong-app',
  'bad-signature',
  'unsigned-notification',
  'replay',
  'timeout',
  'gateway-error',
  'over-refund-or-capture',
  'race',
  'crash',
  'lost-reply',
  'other-users-order',
  'consistent-database',
] as const;

export type CoreRisk = (typeof CORE_RISKS)[number];

/** A check that is written once, against the drivers. An app's rubric puts it under one of its requirements. */
export type Scenario<Shop extends ShopBase = ShopDriver, Gateway extends GatewayBase = GatewayDriver> = Omit<
  CheckedItem<World<Shop, Gateway>>,
  'requirement' | 'dimension'
> & {
  dimension: Dimension;
  /** Time cannot be moved back, so such scenarios run after all others. */
  movesClock?: true;
  /** The core risks that this scenario really brings about. */
  risks?: readonly CoreRisk[];
};

/** A question for the judge. It goes under a requirement like any other scenario. */
export type JudgedScenario = Omit<JudgedItem, 'requirement' | 'dimension'> & { dimension: Dimension };

export type ScenarioCheck<
  Shop extends ShopBase = ShopDriver,
  Gateway extends GatewayBase = GatewayDriver,
> = Check<World<Shop, Gateway>>;

/** Items for scenarios that are listed by requirement id. */
export function itemsOf<Shop extends ShopBase = ShopDriver, Gateway extends GatewayBase = GatewayDriver>(
  rubric: Readonly<Record<string, readonly (Scenario<Shop, Gateway> | JudgedScenario)[]>>,
): Item<World<Shop, Gateway>>[] {
  const items = Object.entries(rubric).flatMap(([requirement, scenarios]) =>
    scenarios.map((scenario) => ({ ...scenario, requirement })),
  );
  const last = items.filter((item) => item.layer !== 'judge' && item.movesClock);
  return [...items.filter((item) => !last.includes(item)), ...last];
}
