// A stand-in for the part of Stripe.js that mounts embedded Checkout.
import type { FrameMessage } from './messages.js';
import { scriptCalling } from './source.js';

export interface EmbeddedOptions {
  clientSecret?: string;
  fetchClientSecret?(): Promise<string>;
  onComplete?(): void;
}

export interface EmbeddedCheckout {
  mount(place: string | Element): void;
  unmount(): void;
  destroy(): void;
}

export function stripeJs(pagePath: string, release: string): string {
  return scriptCalling(installStripe, pagePath, release);
}

function installStripe(pagePath: string, release: string): void {
  const script = document.currentScript;
  const { origin } = new URL(script instanceof HTMLScriptElement && script.src ? script.src : location.href);
  const misuse = (message: string): Error => Object.assign(new Error(message), { name: 'IntegrationError' });

  const secretOf = async ({ clientSecret, fetchClientSecret }: EmbeddedOptions): Promise<string> => {
    if (clientSecret && fetchClientSecret) throw misuse('Give clientSecret or fetchClientSecret, not both.');
    const secret: unknown = fetchClientSecret ? await fetchClientSecret() : clientSecret;
    if (typeof secret === 'string' && secret) return secret;
    throw misuse('Give a clientSecret, or a fetchClientSecret that resolves to one.');
  };

  const embed = async (options: EmbeddedOptions = {}): Promise<EmbeddedCheckout> => {
    const frame = document.createElement('iframe');
    frame.src = `${origin}${pagePath}${encodeURIComponent(await secretOf(options))}`;
    frame.name = 'embedded-checkout';
    frame.title = 'Checkout';
    frame.style.cssText = 'display: block; width: 100%; height: 480px; border: 0';
    let isDestroyed = false;

    const listen = (event: MessageEvent<FrameMessage>): void => {
      if (event.source !== frame.contentWindow || event.origin !== origin) return;
      const message = event.data;
      if (message.kind === 'height') frame.style.height = `${Math.ceil(message.pixels)}px`;
      if (message.kind !== 'finish') return;
      if (message.destination) (top ?? window).location.href = message.destination;
      else options.onComplete?.();
    };

    const unmount = (): void => {
      removeEventListener('message', listen);
      frame.remove();
    };

    return {
      mount(place) {
        if (isDestroyed) throw misuse('This Checkout was destroyed. Create another.');
        if (frame.isConnected) throw misuse('This Checkout is already mounted.');
        const container = typeof place === 'string' ? document.querySelector(place) : place;
        if (!container) throw misuse(`There is no element "${place}" to mount Checkout in.`);
        addEventListener('message', listen);
        container.append(frame);
      },
      unmount,
      destroy() {
        unmount();
        isDestroyed = true;
      },
    };
  };

  // Not an arrow, because some shops call it with `new`.
  function Stripe(key: unknown): object {
    if (typeof key !== 'string' || !key.startsWith('pk_'))
      throw misuse('Call Stripe() with a publishable key.');
    return { createEmbeddedCheckoutPage: embed, initEmbeddedCheckout: embed };
  }

  Object.assign(window, { Stripe: Object.assign(Stripe, { version: release }) });
}
