import { DomUtils, parseDocument } from 'htmlparser2';
import type { LiveServices } from '../../live-docs.js';
import { Outage, type ServiceRequest } from './service.js';
import type { SearchResult } from './site.js';

type Element = ReturnType<typeof DomUtils.findAll>[number];

/** A search of DuckDuckGo's HTML endpoint. `site:` is only a wish, so the caller still checks each result's host. */
export function searchRequest(
  { searchUrl }: LiveServices,
  query: string,
  hosts: readonly string[],
): ServiceRequest<SearchResult[]> {
  const sites = hosts.map((host) => `site:${host}`).join(' OR ');
  return {
    service: 'DuckDuckGo',
    url: searchUrl,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams({ q: `${query} ${sites}` }).toString(),
    interpret: readResults,
  };
}

function readResults(status: number, html: string): SearchResult[] {
  // It answers 202, with a puzzle for a person, when it limits a client.
  if (status !== 200) throw new Outage(status === 202 ? 'status 202, its rate limit' : `status ${status}`);
  const elements = DomUtils.findAll(() => true, parseDocument(html).children);

  const results: SearchResult[] = [];
  for (const element of elements) {
    const latest = results.at(-1);
    if (hasClass(element, 'result__a')) {
      results.push({ title: textOf(element), url: targetOf(element.attribs.href ?? ''), excerpt: '' });
    } else if (latest && hasClass(element, 'result__snippet')) {
      latest.excerpt = textOf(element);
    }
  }
  // A puzzle or a new layout must not pass for "nothing matches", which would count against the model.
  const isResultsPage = elements.some(
    (element) => hasClass(element, 'results') || hasClass(element, 'no-results'),
  );
  if (results.length === 0 && !isResultsPage) throw new Outage('its answer is not a page of results');
  return results;
}

/** A link is either the result's own address, or a redirect that holds it in `uddg`. */
function targetOf(link: string): string {
  const base = 'https://duckduckgo.com';
  if (!URL.canParse(link, base)) return link;
  const url = new URL(link, base);
  return (url.origin === base && url.searchParams.get('uddg')) || url.href;
}

function hasClass(element: Element, name: string): boolean {
  return (element.attribs.class ?? '').split(/\s+/).includes(name);
}

function textOf(element: Element): string {
  return DomUtils.textContent(element).replace(/\s+/g, ' ').trim();
}
