import which from 'which';

const PROGRAMS = [
  // The same engine without the windows. It takes a third of the processor time.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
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
