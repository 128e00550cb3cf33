// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ShopDriver } from '../../drivers/shop.js';
import type { StripeGatewayDriver } from '../../drivers/stripe-abilities.js';
import type { Scenario, ScenarioCheck } from '../scenario.js';

/** A scenario that needs what only Stripe does. */
export type StripeScenario = Scenario<ShopDriver, StripeGatewayDriver>;
export type StripeCheck = ScenarioCheck<ShopDriver, StripeGatewayDriver>;
