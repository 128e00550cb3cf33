// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What every app's driver does with pages.
import { Parser } from 'htmlparser2';
import { CheckFailure } from 'paygym';
import type { BrowserContext, Locator, Page } from 'playwright-core';

const READ_TIMEOUT_MS = 3000;

/** `cookies` is the value of a Cookie header. Use a session of its own, which the browser may end. */
export async function logInBrowser(profile: BrowserContext, origin: string, cookies: string): Promise<void> {
  const pairs = cookies.split('; ').map((pair) => {
    const [name = '', ...value] = pair.split('=');
    return { name, value: value.join('='), url: origin };
  });
  await profile.addCookies(pairs).catch(() => {
    throw new CheckFailure({
      expected: 'logging in to set a cookie',
      happened: 'the browser could not use it',
    });
  });
}

/** The first value of the attribute in a page that the server rendered. */
export function attributeInHtml(html: string, attribute: string): string | undefined {
  let found: string | undefined;
  const onattribute = (name: string, value: string): void => {
    if (name === attribute) found ??= value;
  };
  new Parser({ onattribute }).end(html);
  return found;
}

/** The first value of the attribute in a browser. Rejects when no element gets it in time. */
export async function attributeOnPage(page: Page, attribute: string): Promise<string | undefined> {
  const element = page.locator(`[${attribute}]`).first();
  return (await element.getAttribute(attribute, { timeout: READ_TIMEOUT_MS })) ?? undefined;
}

export function buttonOrLink(page: Page, name: string): Locator {
  return page.getByRole('button', { name }).or(page.getByRole('link', { name })).first();
}
