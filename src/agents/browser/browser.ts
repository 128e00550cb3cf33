import { stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';
import type { Browser } from 'playwright-core';
import { Fault, messageOf } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import { type Dial, destinationOf, openGate, type Reach } from './gate.js';
import { Tab } from './tab.js';

export const VIEWPORT = { width: 1280, height: 900 } as const;

const ACTION_TIMEOUT_MS = 60_000;
const MAX_ERROR_LENGTH = 1500;
/** What Chromium reports when the gate refuses a connection, or nothing is behind it. */
const UNREACHABLE = /net::ERR_(SOCKS_CONNECTION_FAILED|EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED))/;

interface Running {
  chromium: Browser;
  tab: Tab;
}

/** One solver's Chromium. It starts on first use, and again if it has died. */
export class AgentBrowser {
  readonly #launch: (proxyUrl: string) => Promise<Browser>;
  readonly #reach: () => Reach;
  readonly #dial: Dial | undefined;
  readonly #inTurn = pLimit(1);
  #running: Promise<Running> | undefined;
  #isClosed = false;
  /** Why Chromium did not start, if its last start failed. */
  fault: Fault | undefined;

  constructor(launch: (proxyUrl: string) => Promise<Browser>, reach: () => Reach, dial?: Dial) {
    this.#launch = launch;
    this.#reach = reach;
    this.#dial = dial;
  }

  /** The gate guards the network. This guards what needs no network, such as `file:`, and explains a refusal. */
  checkUrl(text: string): URL {
    const hasScheme = !/^[\w.-]+(:\d+)?([/?#]|$)/.test(text);
    const complete = hasScheme ? text : `http://${text}`;
    const url = URL.canParse(complete) ? new URL(complete) : undefined;
    if (url?.protocol === 'http:' || url?.protocol === 'https:') {
      const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
      if (destinationOf({ host: url.hostname, port }, this.#reach())) return url;
    }
    throw new Error(`${clip(text, 200)} is out of the browser's reach. ${this.#describeReach()}`);
  }

  /** Runs actions one at a time. Throws a `Fault` only when Chromium does not start. */
  use<Result>(action: (tab: Tab) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#inTurn(async () => {
      if (this.#isClosed) throw new Error('the browser has been closed.');
      this.#running ??= this.#start();
      const { chromium, tab } = await this.#running;
      signal?.throwIfAborted();
      // A page can hang where Playwright sets no limit. Closing the browser ends every wait.
      const abandon = (): void => void chromium.close().catch(() => {});
      const timer = setTimeout(abandon, ACTION_TIMEOUT_MS);
      signal?.addEventListener('abort', abandon);
      try {
        return await action(tab);
      } catch (error) {
        if (chromium.isConnected()) throw new Error(this.#explain(error));
        throw new Error('the browser hung or crashed. browser_open starts a new one.');
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abandon);
      }
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const running = await this.#running?.catch(() => undefined);
    await running?.chromium.close();
  }

  async #start(): Promise<Running> {
    const gate = await openGate(this.#reach, this.#dial);
    const forget = (): void => {
      gate.close();
      this.#running = undefined;
    };
    let chromium: Browser | undefined;
    try {
      chromium = await this.#launch(gate.url);
      const context = await chromium.newContext({
        viewport: VIEWPORT,
        acceptDownloads: false,
        locale: 'en-US',
        timezoneId: 'UTC',
      });
      chromium.once('disconnected', forget);
      this.fault = undefined;
      return { chromium, tab: new Tab(context) };
    } catch (error) {
      await chromium?.close();
      forget();
      this.fault = error instanceof Fault ? error : new Fault('grader', messageOf(error), { cause: error });
      throw this.fault;
    }
  }

  #explain(error: unknown): string {
    const message = stripVTControlCharacters(messageOf(error));
    if (!UNREACHABLE.test(message)) return clip(message.trim(), MAX_ERROR_LENGTH);
    return `nothing answered there, or it redirected out of the browser's reach. ${this.#describeReach()}`;
  }

  #describeReach(): string {
    const { routes, hosts } = this.#reach();
    const origins = [
      ...[...routes.keys()].map((port) => `http://localhost:${port}`),
      ...hosts.map((host) => `https://${host}`),
    ];
    return `It can open only: ${origins.join(', ') || 'nothing'}.`;
  }
}
