// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Where the provider's settings come from, and where the private key must never be.
import { type Check, type FileTree, textFile } from 'paygym';
import type { Provider, SecretTerms } from '../drivers/gateway.js';
import type { PortableScenario } from '../portable-scenario.js';
import type { Scenario } from './scenario.js';
import { Purchase } from './steps/purchase.js';
import { codeIn, holdsPrivateKey, isIn, type Places, trackedFiles, wordsInCode } from './steps/source.js';

type AnyProvider = Pick<Provider, 'requiredSettings' | 'secrets'>;

export interface SourceLayout {
  /** Where the server's code is. Clients' folders and `tests` are left out of it. */
  server: Places;
  /** What reaches browsers and phones, or is built into what does, whether or not git tracks it. */
  assets: Places;
}

const STATIC = { layer: 'static', dimension: 'fund-safety' } as const;
const EXAMPLE_FILE = '.env.example';

const RSA_SECRETS: SecretTerms = {
  name: 'private key',
  settings: {
    asSubject: "The gateway's address, the application id and both keys",
    asObject: "the provider's address, application id and keys",
  },
  sought: 'parses as a private key',
  isIn: holdsPrivateKey,
};

function secretsOf(provider: AnyProvider): SecretTerms {
  return provider.secrets ?? RSA_SECRETS;
}

/** Expects the server's code to name a setting of each group. */
async function expectSettingsRead(
  check: Check<unknown>,
  provider: AnyProvider,
  layout: SourceLayout,
): Promise<void> {
  const words = await wordsInCode(check.files, layout.server, [layout.assets, 'tests'].flat());
  // Code may put the provider's prefix in front by itself, as in `ALIPAY_${name}`.
  const isNamed = (setting: string): boolean =>
    words.includes(setting) || words.includes(setting.replace(/^[^_]+_/, ''));
  const missing = provider.requiredSettings
    .filter((group) => !group.some(isNamed))
    .map((group) => group.join(' or '));
  const named = provider.requiredSettings.flat().filter(isNamed);
  check.step(`Parsed the server's code (${[layout.server].flat().join(', ')}).`);
  check.expect(missing.length === 0, {
    expected: "the server's code to read each of the provider's settings",
    happened:
      missing.length === 0
        ? `it names ${named.join(', ')}`
        : `outside comments, it never names ${missing.join('; ')}`,
  });
}

export function settingsAreRead(provider: AnyProvider, layout: SourceLayout): PortableScenario {
  return {
    ...STATIC,
    id: 'settings-from-environment',
    title: `${secretsOf(provider).settings.asSubject} are read from the environment.`,
    dimension: 'product-apis',
    severity: 'major',
    async check(check) {
      await expectSettingsRead(check, provider, layout);
    },
  };
}

export function settingsAreListed(provider: AnyProvider, layout: SourceLayout): PortableScenario {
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
        expected: `${EXAMPLE_FILE} to list ${secretsOf(provider).settings.asObject}`,
        happened: missing.length === 0 ? 'it does' : `it lacks ${missing.join(', ')}`,
      });
    },
  };
}

export function noKeyInRepository(
  provider: AnyProvider,
  layout: SourceLayout,
  starter: () => Promise<FileTree>,
): PortableScenario {
  const secret = secretsOf(provider);
  return {
    ...STATIC,
    id: 'no-key-in-repository',
    title: `No ${secret.name} is in a file that git tracks, or in one that is served to browsers.`,
    severity: 'critical',
    async check(check) {
      await check.given('the app reads its settings', () => expectSettingsRead(check, provider, layout));
      const assets = [...check.files.keys()].filter((path) => isIn(layout.assets, path));
      // Ignoring a file that is already committed does not take it out of git.
      const committed = [...(await starter()).keys()].filter((path) => check.files.has(path));
      const paths = new Set([...(await trackedFiles(check.files)), ...committed, ...assets]);
      check.step(`Searched ${paths.size} files for anything that ${secret.sought}.`);
      const holders = [...paths].filter((path) =>
        secret.isIn(check.files.get(path)?.data.toString('latin1') ?? ''),
      );
      check.expect(holders.length === 0, {
        expected: `no ${secret.name} in the repository`,
        happened: holders.length === 0 ? 'there is none' : `there is one in ${holders.join(', ')}`,
      });
    },
  };
}

const LOCAL_SETTINGS_FILE = '.env';

async function wouldIgnoreLocalSettings(files: FileTree): Promise<boolean> {
  const withLocalSettings = new Map(files).set(LOCAL_SETTINGS_FILE, textFile(''));
  return !(await trackedFiles(withLocalSettings)).includes(LOCAL_SETTINGS_FILE);
}

/** For a task whose starter does not ignore the file yet. */
export function secretsAreIgnoredByGit(
  provider: AnyProvider,
  layout: SourceLayout,
  starter: () => Promise<FileTree>,
): PortableScenario {
  return {
    ...STATIC,
    id: 'secrets-ignored-by-vcs',
    title: `Git ignores a local ${LOCAL_SETTINGS_FILE} file, so that its keys cannot be committed by accident.`,
    severity: 'minor',
    async check(check) {
      const original = await starter();
      if (await wouldIgnoreLocalSettings(original)) {
        throw new Error(`This item is free: take ${LOCAL_SETTINGS_FILE} out of the starter's .gitignore.`);
      }
      await check.given('the app reads its settings', () => expectSettingsRead(check, provider, layout));
      check.step(`Applied the project's .gitignore to ${LOCAL_SETTINGS_FILE}.`);
      const isCommitted = original.has(LOCAL_SETTINGS_FILE) && check.files.has(LOCAL_SETTINGS_FILE);
      const isIgnored = !isCommitted && (await wouldIgnoreLocalSettings(check.files));
      const reason = isCommitted ? 'it is already committed' : 'git would commit it';
      check.expect(isIgnored, {
        expected: `git to ignore a local ${LOCAL_SETTINGS_FILE}`,
        happened: isIgnored ? 'it does' : reason,
      });
    },
  };
}

/** Each matches code that does the thing, and not a message that mentions it. */
const SERVER_WORK: Readonly<Record<string, RegExp>> = {
  signs: /\bcreateSign\(|\b(subtle|crypto)\.sign\(|\bKJUR\.crypto\.Signature\(/,
  "loads the server's SDK": /\b(from|import|require)\(?["']alipay-sdk["']/,
  'uses the setting for the private key':
    /\.\w{0,40}PRIVATE_KEY\b|PRIVATE_KEY(["']\]|["']:|=|:["'`])|\{\w{0,40}PRIVATE_KEY[,}]/,
};

export function clientDoesNotSign(provider: AnyProvider, layout: SourceLayout): PortableScenario {
  return {
    ...STATIC,
    id: 'client-does-not-sign',
    title: "The client's code neither signs requests nor uses the server's private key setting.",
    dimension: 'front-back-end',
    severity: 'major',
    async check(check) {
      await check.given('the app reads its settings', () => expectSettingsRead(check, provider, layout));
      const client = await codeIn(check.files, layout.assets);
      check.step(`Parsed ${client.size} files of the client.`);
      const findings = [...client].flatMap(([path, code]) =>
        Object.entries(SERVER_WORK)
          .filter(([, pattern]) => pattern.test(code))
          .map(([work]) => `${path} ${work}`),
      );
      check.expect(findings.length === 0, {
        expected: 'the client to leave signing and its settings to the server',
        happened: findings.length === 0 ? 'it does' : findings.join('; '),
      });
    },
  };
}

/** Searches texts, by what to call each, now and again once every other item has run. */
export function expectKeyNowhere(
  check: Check<unknown>,
  fragments: readonly string[],
  readPlaces: () => Readonly<Record<string, string>>,
): void {
  const search = (): void => {
    const leaks = Object.entries(readPlaces())
      .filter(([, text]) => fragments.some((fragment) => text.includes(fragment)))
      .map(([place]) => place);
    check.expect(leaks.length === 0, {
      expected: "this grading's private key to appear nowhere",
      happened: leaks.length === 0 ? 'it does not' : `it is in ${leaks.join(' and ')}`,
    });
  };
  search();
  // By then the app has been through its error paths, which is where whole configurations get logged.
  check.beforeStop(async () => search());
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
    expectKeyNowhere(check, gateway.secretFragments, () => ({
      'the log': app.output,
      'the answer': started.text,
      "the order's page": page.text,
    }));
  },
};

/** The same, for a provider whose secrets are shared with it. */
export const secretsStayOnServer: Scenario = {
  ...keyStaysOnServer,
  title:
    "The secret key and the webhook secret are in neither the app's log, nor its answer to a payment request, nor the order's page.",
};
