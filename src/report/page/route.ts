import { useLayoutEffect, useState } from 'preact/hooks';

/** The part of the address after "#". It holds every choice, so that Back, reloading and links all work. */
export interface Route {
  page: string;
  query: Readonly<Record<string, string | undefined>>;
}

interface Place {
  scrollY: number;
  /** The link that the reader left by, and how many before it lead to the same address. */
  link: string;
  twins: number;
}

export function href(page: 'overview' | 'attempts' | 'attempt', query: Route['query'] = {}): string {
  const chosen = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const search = new URLSearchParams(chosen).toString().replaceAll('%2F', '/');
  return search ? `#${page}?${search}` : `#${page}`;
}

/** For a choice, such as a filter, that Back should not step through. */
export function replaceRoute(address: string): void {
  history.replaceState(history.state, '', address);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    history.scrollRestoration = 'manual';
    addEventListener('hashchange', follow);
    addEventListener('click', rememberPlace);
    return () => {
      removeEventListener('hashchange', follow);
      removeEventListener('click', rememberPlace);
    };
  }, []);

  const screen = `${route.page} ${route.query.id ?? ''}`;
  const [shown, setShown] = useState(screen);
  useLayoutEffect(() => {
    if (screen !== shown) goToPlace(history.state);
    setShown(screen);
  }, [screen, shown]);
  return route;
}

function currentRoute(): Route {
  const [, page, search] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page: page || 'overview', query: Object.fromEntries(new URLSearchParams(search)) };
}

function rememberPlace({ target }: Event): void {
  const link = target instanceof Element ? target.closest('a') : null;
  if (!link) return;
  const place: Place = { scrollY, link: link.href, twins: linksTo(link.href).indexOf(link) };
  history.replaceState(place, '');
}

function linksTo(address: string): HTMLAnchorElement[] {
  return [...document.querySelectorAll('a')].filter((link) => link.href === address);
}

/** A new screen starts at its heading. One that the reader comes back to is as they left it. */
function goToPlace(place: Place | null): void {
  const left = place && linksTo(place.link)[place.twins];
  (left ?? document.querySelector('h1'))?.focus({ preventScroll: true });
  scrollTo(0, place?.scrollY ?? 0);
}
