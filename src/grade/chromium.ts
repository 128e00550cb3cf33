import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Browser } from 'playwright-core';
import which from 'which';
import { Fault, messageOf } from '../support/errors.js';
import { clip } from '../support/text.js';

const PROGRAMS = [
  // The same engine without the windows. It takes a third of the processor time.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-gpu',
  // These close the ways round a proxy: UDP, and name look-ups.
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const CHROMIUM_MISSING =
  'Chromium was not found. Install it (`sudo apt-get install chromium-headless-shell`, or `brew install --cask google-chrome`), ' +
  'or set PAYGYM_CHROMIUM to its path.';

export async function findChromium(): Promise<string | undefined> {
  const chosen = process.env.PAYGYM_CHROMIUM;
  for (const program of chosen ? [chosen] : PROGRAMS) {
    const path = await which(program, { nothrow: true });
    if (path) return path;
  }
  return undefined;
}

/** A headless Chromium whose only way out is this proxy. */
export async function launchChromium(proxyUrl: string): Promise<Browser> {
  const executablePath = await findChromium();
  if (!executablePath) throw new Fault('grader', CHROMIUM_MISSING);
  const { chromium } = await import('playwright-core');
  const start = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      args: FLAGS,
      // Chromium exempts all of loopback from any proxy unless it is told not to.
      proxy: { server: proxyUrl, bypass: '<-loopback>' },
      handleSIGINT: false,
      handleSIGTERM: false,
    });
  try {
    // Chromium's own sandbox refuses root, and needs user namespaces, which `--sandbox none` users may lack.
    return await (process.getuid?.() === 0 ? start(false) : start(true).catch(() => start(false)));
  } catch (error) {
    throw new Fault('grader', `Chromium (${executablePath}) did not start: ${clip(messageOf(error), 600)}`);
  }
}

export const FONTS_MISSING =
  'No font for Korean, Japanese and Chinese was found, so screenshots show such text as empty boxes. ' +
  'Run `sudo apt-get install fontconfig fonts-noto-cjk`, or your system’s equivalent.';

export async function hasCjkFonts(): Promise<boolean> {
  // macOS comes with them, and without fontconfig.
  if (process.platform === 'darwin') return true;
  const covers = (language: string): Promise<boolean> =>
    promisify(execFile)('fc-list', ['--quiet', `:lang=${language}`]).then(
      () => true,
      () => false,
    );
  return (await Promise.all(['ko', 'ja', 'zh-cn'].map(covers))).every(Boolean);
}
