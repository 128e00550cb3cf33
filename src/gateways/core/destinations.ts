import { UsageError } from '../../support/errors.js';
import { isLoopback, parseWebUrl } from '../../support/web-url.js';

export interface DestinationOptions {
  /** Hosts beyond loopback that notifications may go to. */
  allowHosts?: readonly string[];
  /** When given, delivery goes only to URLs that this accepts, on top of the other rules. */
  mayDeliverTo?: (url: URL) => boolean;
}

/** Where notifications may go. The URL comes from the code under test, so it is not trusted. */
export class Destinations {
  readonly #allowedHosts: Set<string>;
  readonly #mayDeliverTo: ((url: URL) => boolean) | undefined;
  readonly #ownPorts = new Set<number>();

  constructor({ allowHosts = [], mayDeliverTo }: DestinationOptions) {
    this.#allowedHosts = new Set(allowHosts.map(normaliseHost));
    this.#mayDeliverTo = mayDeliverTo;
  }

  forbidPort(port: number): void {
    this.#ownPorts.add(port);
  }

  check(address: string | undefined): { ok: true; url: URL } | { ok: false; reason: string } {
    if (address === undefined) return { ok: false, reason: 'The order gave no notification URL.' };
    const url = parseWebUrl(address);
    if (!url) return { ok: false, reason: `"${address}" is not an absolute http or https URL.` };
    const reason = this.#objection(url);
    return reason === undefined ? { ok: true, url } : { ok: false, reason };
  }

  #objection(url: URL): string | undefined {
    if (!isLoopback(url.hostname) && !this.#allowedHosts.has(url.hostname)) {
      return `${url.hostname} is not on loopback. To deliver there, list it with --allow-host or allowHosts.`;
    }
    // On any host, because a listed name may resolve to this machine.
    const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
    if (this.#ownPorts.has(port)) return `Port ${port} is the gateway's own. Give the URL of the app.`;
    if (this.#mayDeliverTo && !this.#mayDeliverTo(url)) return `This gateway may not deliver to ${url.href}.`;
    return undefined;
  }
}

function normaliseHost(host: string): string {
  const isBareHost = /^([\p{L}\p{N}._-]+|\[[\da-f:.]+\])$/iu.test(host);
  const url = isBareHost ? parseWebUrl(`http://${host}`) : undefined;
  if (url) return url.hostname;
  throw new UsageError(
    `"${host}" is not a host. Give a name or address alone, with no scheme, port or path.`,
  );
}
