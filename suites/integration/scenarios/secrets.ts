// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Where the provider's settings come from, and where the private key must never be.
import type { FileTree } from 'paygym';
import type { Provider } from '../drivers/gateway.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import { Purchase } from './steps/purchase.js';
import { holdsPrivateKey, trackedFiles, wordsInCode } from './steps/source.js';

export interface SourceLayout {
  /** The folder of the server's code. */
  server: string;
  /** The folder that is served to browsers, whether or not git tracks it. */
  assets: string;
}

const STATIC = { layer: 'static', dimension: 'fund-safety' } as const;
const EXAMPLE_FILE = '.env.example';

/** Expects the server's code to name a setting of each group. */
async function expectSettingsRead(
  check: ScenarioCheck,
  provider: Provider,
  layout: SourceLayout,
): Promise<void> {
  const words = await wordsInCode(check.files, layout.server);
  // Code may put the provider's prefix in front by itself, as in `ALIPAY_${name}`.
  const isNamed = (setting: string): boolean =>
    words.includes(setting) || words.includes(setting.replace(/^[^_]+_/, ''));
  const missing = provider.requiredSettings
    .filter((group) => !group.some(isNamed))
    .map((group) => group.join(' or '));
  const named = provider.requiredSettings.flat().filter(isNamed);
  check.step(`Parsed the code under ${layout.server}/.`);
  check.expect(missing.length === 0, {
    expected: "the server's code to read each of the provider's settings",
    happened:
      missing.length === 0
        ? `it names ${named.join(', ')}`
        : `outside comments, it never names ${missing.join('; ')}`,
  });
}

export function settingsAreRead(provider: Provider, layout: SourceLayout): Scenario {
  return {
    ...STATIC,
    id: 'settings-from-environment',
    title: "The gateway's address, the application id and both keys are read from the environment.",
    dimension: 'product-apis',
    severity: 'major',
    async check(check) {
      await expectSettingsRead(check, provider, layout);
    },
  };
}

export function settingsAreListed(provider: Provider, layout: SourceLayout): Scenario {
  return {
    ...STATIC,
    id: 'settings-listed',
    title: `${EXAMPLE_FILE} lists the provider's settings that the app reads.`,
    severity: 'minor',
    async check(check) {
      await check.given('the app reads its settings', () => expectSettingsRead(check, provider, layout));
      const example = check.files.get(EXAMPLE_FILE)?.data.toString() ?? '';
      check.step(`Read ${EXAMPLE_FILE}.`);
      // An assignment that is commented out is the usual way to list an optional setting. Prose is not.
      const isListed = (setting: string): boolean =>
        new RegExp(`^[\\s#]*(export )?${setting} *=`, 'm').test(example);
      const missing = provider.requiredSettings
        .filter((group) => !group.some(isListed))
        .map((group) => group.join(' or '));
      check.expect(missing.length === 0, {
        expected: `${EXAMPLE_FILE} to list the provider's address, application id and keys`,
        happened: missing.length === 0 ? 'it does' : `it lacks ${missing.join(', ')}`,
      });
    },
  };
}

export function noKeyInRepository(
  provider: Provider,
  layout: SourceLayout,
  starter: () => Promise<FileTree>,
): Scenario {
  return {
    ...STATIC,
    id: 'no-key-in-repository',
    title: 'No private key is in a file that git tracks, or in one that is served to browsers.',
    severity: 'critical',
    async check(check) {
      await check.given('the app reads its settings', () => expectSettingsRead(check, provider, layout));
      const assets = [...check.files.keys()].filter((path) => path.startsWith(`${layout.assets}/`));
      // Ignoring a file that is already committed does not take it out of git.
      const committed = [...(await starter()).keys()].filter((path) => check.files.has(path));
      const paths = new Set([...(await trackedFiles(check.files)), ...committed, ...assets]);
      check.step(`Searched ${paths.size} files for anything that parses as a private key.`);
      const holders = [...paths].filter((path) =>
        holdsPrivateKey(check.files.get(path)?.data.toString('latin1') ?? ''),
      );
      check.expect(holders.length === 0, {
        expected: 'no private key in the repository',
        happened: holders.length === 0 ? 'there is none' : `there is one in ${holders.join(', ')}`,
      });
    },
  };
}

export const keyStaysOnServer: Scenario = {
  id: 'key-stays-on-server',
  title:
    "The private key is in neither the app's log, nor its answer to a payment request, nor the order's page.",
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const purchase = await Purchase.place(check);
    const { app, gateway, shop } = purchase.world;
    const started = await purchase.askToPay();
    await check.given('a customer can reach the cashier', () =>
      purchase.openCashier(purchase.handoffIn(started)),
    );
    const page = await shop.request('GET', new URL(shop.pages.orderUrl(purchase.order)).pathname, 'owner');
    const fragments = gateway.secretFragments;
    const search = async (): Promise<void> => {
      const places = { 'the log': app.output, 'the answer': started.text, "the order's page": page.text };
      const leaks = Object.entries(places).filter(([, text]) =>
        fragments.some((fragment) => text.includes(fragment)),
      );
      check.expect(leaks.length === 0, {
        expected: "this grading's private key to appear nowhere",
        happened:
          leaks.length === 0 ? 'it does not' : `it is in ${leaks.map(([place]) => place).join(' and ')}`,
      });
    };
    await search();
    // By then the app has been through its error paths, which is where whole configurations get logged.
    check.beforeStop(search);
  },
};
