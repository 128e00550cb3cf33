import { UsageError } from '../../support/errors.js';
import { bankControls, buyerControls } from './buyer.js';
import { viewOf } from './checkout/session-view.js';
import type { CheckoutView } from './checkout/view.js';
import { CHECKOUT_PATH } from './checkout/visit.js';
import { composeEvent } from './composed-events.js';
import { directCall } from './direct-call.js';
import type { StripeControls, StripeGateway, StripeGatewayOptions } from './gateway.js';
import { publicRoutes } from './routes.js';
import { createSimulation, type Simulation } from './simulation.js';

export async function launch(options: StripeGatewayOptions): Promise<StripeGateway> {
  let url = '';
  const simulation = createSimulation(options, () => url);
  const { core } = simulation;
  try {
    const listener = await core.listen(options.port ?? 0, publicRoutes(simulation, options.isRationed));
    url = listener.url;
    const controls = createControls(simulation, url);
    const controlUrl = await core.listenForControl(options.controlPort ?? 0, async () => {
      const { controlRoutes } = await import('./control-routes.js');
      return controlRoutes(controls);
    });
    return {
      ...controls,
      url,
      port: listener.port,
      controlUrl,
      call: directCall(simulation),
      checkoutView: (sessionId, key) => checkoutView(simulation, sessionId, key),
      checkoutSessionAt: (urlOrSecret) => sessionAt(simulation, urlOrSecret.replace(url + CHECKOUT_PATH, '')),
      composeEvent: (event) => composeEvent(simulation, event),
      watch: (watcher) => core.watchers.add(watcher),
      close: () => core.close(),
    };
  } catch (error) {
    await core.close();
    throw error;
  }
}

function checkoutView({ accounts }: Simulation, sessionId: string, key = accounts.secretKey): CheckoutView {
  const session = accounts.authenticate(key).account.store('checkout.session').find(sessionId);
  if (!session) throw new UsageError(`"${sessionId}" is not a Checkout Session of that key's account.`);
  return viewOf(session);
}

function sessionAt({ accounts }: Simulation, pageName: string): string | undefined {
  const [token] = pageName.split(/[?#]/);
  const { account } = accounts.authenticate(accounts.secretKey);
  return account.store('checkout.session').all({ token })[0]?.id;
}

function createControls({ core, accounts }: Simulation, url: string): StripeControls {
  return {
    ...core.controls(),
    env: {
      STRIPE_API_KEY: accounts.secretKey,
      STRIPE_API_BASE: url,
      STRIPE_PUBLISHABLE_KEY: accounts.publishableKey,
    },
    buyer: buyerControls(accounts),
    bank: bankControls(accounts),
  };
}
