// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
const ABSOLUTE_LINK = /\[((?:[^[\]]|\[[^[\]]*\])*)\]\((https?:\/\/[^)\s]*)\)/g;
/** The package's prose has a few that are never closed. */
const STRAY_ANCHOR = /<a href="[^"]*">|<\/a>/g;
const STRIPE_DOCS_ADDRESS = /^https:\/\/(?:docs\.)?stripe\.com(?:\/docs)?\/([^#?]*)/;

/** Points Stripe's links at our own pages. The rest become plain text, since following one would waste a turn. */
export function localiseLinks(markdown: string, pagePaths: ReadonlySet<string>): string {
  return markdown.replace(STRAY_ANCHOR, '').replace(ABSOLUTE_LINK, (_link, text: string, address: string) => {
    const path = STRIPE_DOCS_ADDRESS.exec(address)?.[1];
    // `api#…` is a place in Stripe's one-page reference, which our contents page does not have.
    const isOurs = path !== undefined && path !== 'api' && pagePaths.has(`${path}.md`);
    return isOurs ? `[${text}](/${path})` : text;
  });
}
