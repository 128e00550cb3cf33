import { chromium } from 'playwright-core';
import { CHROMIUM_MISSING, findChromium } from '../../src/grade/chromium.js';

const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

export async function launchChromium() {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error(CHROMIUM_MISSING);
  return chromium.launch({ executablePath, args: QUIET_FLAGS });
}
