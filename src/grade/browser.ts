import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { launchChromium } from './chromium.js';

interface Launched {
  browser: Browser;
  /** A proxy that hangs up on everyone. All traffic goes to it, but for the ports that a profile may reach. */
  deadEnd: Server;
  deadEndUrl: string;
}

/** One Chromium, kept warm for many gradings. Each takes its own profiles from it. */
export class GradingBrowser {
  #launched: Promise<Launched> | undefined;
  #crashes = 0;

  /** Grows when Chromium dies. A check that failed meanwhile says nothing about the solution. */
  get crashes(): number {
    return this.#crashes;
  }

  async warmUp(): Promise<void> {
    await this.#launchOnce();
  }

  async openProfile(ports: readonly number[], options: BrowserContextOptions = {}): Promise<BrowserContext> {
    const { browser, deadEndUrl } = await this.#launchOnce();
    // Chromium exempts all of loopback from any proxy unless it is told not to; later rules win.
    const bypass = ['<-loopback>', ...ports.map((port) => `127.0.0.1:${port}`)].join(',');
    return browser.newContext({ ...options, acceptDownloads: false, proxy: { server: deadEndUrl, bypass } });
  }

  async close(): Promise<void> {
    const launched = await this.#launched?.catch(() => undefined);
    await launched?.browser.close();
  }

  #launchOnce(): Promise<Launched> {
    this.#launched ??= launch().then(
      (launched) => {
        launched.browser.once('disconnected', () => {
          this.#crashes += 1;
          this.#launched = undefined;
          launched.deadEnd.close();
        });
        return launched;
      },
      (error: unknown) => {
        this.#launched = undefined;
        throw error;
      },
    );
    return this.#launched;
  }
}

async function launch(): Promise<Launched> {
  const deadEnd = createServer((socket) => socket.destroy()).unref();
  await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
  const deadEndUrl = `http://127.0.0.1:${(deadEnd.address() as AddressInfo).port}`;
  try {
    return { browser: await launchChromium(deadEndUrl), deadEnd, deadEndUrl };
  } catch (error) {
    deadEnd.close();
    throw error;
  }
}
