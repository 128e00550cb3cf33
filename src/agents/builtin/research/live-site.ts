import type { Research } from '../../../contract/task.js';
import type { LiveServices } from '../../live-docs.js';
import type { ToolContext } from '../tools/tool.js';
import { parseAddress } from './address.js';
import { searchRequest } from './duckduckgo.js';
import { readerRequest } from './jina-reader.js';
import { callService, DEFAULT_PATIENCE, type Patience } from './service.js';
import type { DocsSite, SearchResult } from './site.js';

/** The provider's real docs. Only the two services are ever contacted, never an address that the model gives. */
export class LiveSite implements DocsSite {
  readonly origin: string;
  readonly #hosts: readonly string[];
  readonly #services: LiveServices;
  readonly #patience: Patience;
  /** Kept so that the parts of a long page all come from one reading. */
  readonly #pages = new Map<string, string>();

  constructor(research: Research, services: LiveServices, patience: Partial<Patience> = {}) {
    this.origin = research.docsOrigin.replace(/\/+$/, '');
    this.#hosts = research.liveDocsHosts ?? [];
    this.#services = services;
    this.#patience = { ...DEFAULT_PATIENCE, ...patience };
  }

  async search(query: string, context: ToolContext): Promise<SearchResult[]> {
    const request = searchRequest(this.#services, query, this.#hosts);
    const results = await callService(request, this.#patience, context);
    const allowed = results.filter(({ url }) => this.#allows(url));
    return [...new Map(allowed.map((result) => [result.url, result])).values()];
  }

  async read(address: string, context: ToolContext): Promise<string> {
    const { href } = parseAddress(address, this.origin);
    const rule = `only https pages on ${this.#hosts.join(', ')} can be fetched.`;
    if (!this.#allows(href)) throw new Error(rule);
    const known = this.#pages.get(href);
    if (known !== undefined) return known;

    const page = await callService(readerRequest(this.#services, href), this.#patience, context);
    if (!this.#allows(page.url)) throw new Error(`${href} leads to another site, and ${rule}`);
    this.#pages.set(href, page.markdown);
    return page.markdown;
  }

  #allows(address: string): boolean {
    if (!URL.canParse(address)) return false;
    const { protocol, host, username, password } = new URL(address);
    return protocol === 'https:' && this.#hosts.includes(host) && !username && !password;
  }
}
