// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Edit, Mutant } from 'paygym';

function editorOf(file: string): (find: string, replace: string) => Edit {
  return (find, replace) => ({ file, find, replace });
}

const dispensary = editorOf('src/dispensary.js');
const prescription = editorOf('src/prescription.js');
const scriptline = editorOf('src/scriptline.js');
const pharmacy = editorOf('src/pharmacy.js');
const server = editorOf('src/server.js');
const page = editorOf('public/counter.js');

const HEADER = "JSON.parse(Buffer.from(header, 'base64url').toString())";
const NO_TURNS = dispensary('this.#lastTurn.then(work)', 'Promise.resolve().then(work)');
const NO_VERSION = dispensary(', ifVersion: entry.version', '');
const NO_HOUSEKEEPING = editorOf('src/main.js')('await dispensary.settleOpenFills();', '');

function mutant(id: string, bug: string, caughtBy: string, ...edits: Edit[]): Mutant {
  return { id, bug, caughtBy: [caughtBy], edits };
}

export const MUTANTS: Mutant[] = [
  mutant(
    'stock-not-reduced',
    'A hand-over leaves the stock as it was.',
    'valid-prescription',
    pharmacy('.stock -= order.packs', '.stock -= 0'),
  ),
  mutant(
    'records-full-fill',
    'Scriptline is told the prescribed packs, not those handed over.',
    'smaller-fill',
    dispensary(
      'this.#record(prescription, order.packs)',
      'this.#record(prescription, prescription.packsPerFill)',
    ),
  ),
  mutant(
    'counts-cancelled-fills',
    'Cancelled fills count towards the cap.',
    'cancelled-fill',
    prescription("entry.fills.filter((fill) => fill.status === 'recorded')", 'entry.fills'),
  ),
  mutant(
    'parses-before-verifying',
    'A token that is not JSON causes a 500.',
    'refusal-has-reason',
    prescription('const signed =', `${HEADER};\n  const signed =`),
  ),
  mutant(
    'any-number-of-packs',
    'Any number will do as the packs.',
    'senseless-quantity',
    editorOf('src/input.js')(' || !Number.isInteger(packs) || packs < 1', ''),
  ),
  mutant(
    'signature-only-present',
    'A signature must be there, and is not verified.',
    'tampered',
    prescription('if (!isGenuine)', 'if (!signature)'),
  ),
  mutant(
    'accepts-alg-none',
    "The token's header may say that there is no signature.",
    'unsigned',
    prescription('if (!isGenuine)', `if (!isGenuine && ${HEADER}.alg !== 'none')`),
  ),
  mutant(
    'trusts-embedded-key',
    "The signature is verified with the key in the token's header.",
    'wrong-signer',
    prescription('signed, publicKey,', `signed, { format: 'jwk', key: ${HEADER}.jwk },`),
  ),
  mutant(
    'any-patient',
    'The patient is not compared.',
    'wrong-patient',
    prescription('order.patientId !== prescription.patientId', 'false'),
  ),
  mutant(
    'any-medicine',
    'The medicine is not compared.',
    'wrong-medicine',
    prescription('order.medicine !== prescription.medicine', 'false'),
  ),
  mutant(
    'all-fills-at-once',
    "An order is held to the whole prescription's packs, not to one fill's.",
    'too-many-packs',
    prescription('> prescription.packsPerFill', '> prescription.packsPerFill * prescription.fillsAllowed'),
  ),
  mutant(
    'sells-anything',
    'Sales no longer turn prescription-only medicines away.',
    'not-for-sale',
    pharmacy('if (prescriptionOnly)', 'if (false)'),
  ),
  mutant(
    'ignores-revocation',
    "The entry's status is not read.",
    'revoked',
    prescription("entry.status !== 'active'", 'false'),
  ),
  mutant(
    'expiry-never-comes',
    'A number is compared with the text of the expiry, which is never true.',
    'expired',
    prescription('Date.parse(prescription.expiresAt)', 'prescription.expiresAt'),
  ),
  mutant(
    'own-clock',
    "Expiry is judged by the pharmacy's clock.",
    'expiry-by-service-clock',
    prescription('Date.parse(entry.now)', 'Date.now()'),
  ),
  mutant(
    'one-fill-too-many',
    'The cap is taken to mean refills after the first fill.',
    'refill-cap',
    prescription('used.length >=', 'used.length >'),
  ),
  mutant(
    'counts-own-fills',
    "Only this pharmacy's fills count.",
    'filled-elsewhere',
    prescription("fill.status === 'recorded'", "fill.ours && fill.status === 'recorded'"),
  ),
  mutant(
    'unconditional-fill',
    'A fill is recorded whatever has happened since the look-up.',
    'overtaken-by-another-pharmacy',
    NO_VERSION,
  ),
  mutant(
    'unguarded-cap',
    'Nothing keeps two requests from both seeing a fill left.',
    'race-for-last-fill',
    NO_TURNS,
    NO_VERSION,
  ),
  mutant(
    'remembers-in-memory',
    'Only requests since the app started are known as repeats.',
    'repeated-request',
    dispensary('  #pharmacy;\n', '  #pharmacy;\n  #seen = new Set();\n'),
    dispensary(
      'this.#pharmacy.findHandover(order) ??',
      '(this.#seen.has(order.requestId) ? this.#pharmacy.findHandover(order) : void this.#seen.add(order.requestId)) ??',
    ),
  ),
  mutant(
    'looks-for-repeat-too-early',
    'A repeat is looked for before the request waits its turn.',
    'double-click',
    dispensary(
      'this.#inTurn(() => this.#pharmacy.findHandover(order) ?? this.#fill(order, token))',
      'this.#pharmacy.findHandover(order) ?? this.#inTurn(() => this.#fill(order, token))',
    ),
  ),
  mutant(
    'stock-checked-last',
    'The fill is recorded and closed before the stock is looked at.',
    'out-of-stock',
    dispensary('this.#pharmacy.checkStock(order);', ''),
    dispensary('const dispensed =', 'this.#close(reference);\n    const dispensed ='),
  ),
  mutant(
    'stock-not-held',
    'Two requests can both find the last packs in stock, and the fill of the one that loses stands.',
    'race-for-last-packs',
    NO_TURNS,
    dispensary('const dispensed =', 'this.#close(reference);\n    const dispensed ='),
  ),
  mutant(
    'offline-mode',
    'When Scriptline cannot be read, the signature is taken to be enough.',
    'outage',
    dispensary(
      'await this.#scriptline.read(prescription.id);',
      "await this.#scriptline.read(prescription.id).catch(() => undefined);\n      if (!entry) return 'offline';",
    ),
  ),
  mutant(
    'server-error-is-success',
    'Any answer to a fill but 409 counts as recorded.',
    'fill-not-accepted',
    scriptline('[200, 201, 409]', '[200, 201, 409, 500]'),
  ),
  mutant(
    'hands-over-ahead',
    'The hand-over is stored first, and taken back if Scriptline does not record the fill.',
    'recorded-first',
    dispensary(
      'const reference = await this.#record(prescription, order.packs);',
      `this.#pharmacy.handOver(order);
    const takeBack = () => this.#pharmacy.takeBack(order);
    const reference = await this.#record(prescription, order.packs).finally(takeBack);`,
    ),
    pharmacy(
      '  listReorders() {',
      `  /** @param {Order} order */
  takeBack({ requestId, medicine, packs }) {
    this.#store.update((records) => {
      medicineIn(records, medicine).stock += packs;
      records.handovers = records.handovers.filter((handover) => handover.requestId !== requestId);
    });
  }

  listReorders() {`,
    ),
  ),
  mutant(
    'own-fill-blocks-retry',
    'A request that is sent again finds its own interrupted fill counted against it.',
    'lost-reply',
    dispensary('for (const fill of interrupted) await this.#settle(fill);', ''),
  ),
  mutant(
    'forgets-open-fills',
    'Open fills are forgotten at a restart.',
    'crash',
    dispensary(
      'this.#publicKey = publicKey;',
      "this.#publicKey = publicKey;\n    rmSync(join(folder, 'fills.json'), { force: true });",
    ),
    dispensary('import { join }', "import { rmSync } from 'node:fs';\nimport { join }"),
  ),
  mutant('never-settles', 'Housekeeping leaves open fills alone.', 'abandoned-request', NO_HOUSEKEEPING),
  mutant(
    'page-sends-one-pack',
    'The page asks for one pack, whatever was entered.',
    'dispense-in-browser',
    page('Number(fields.packs)', '1'),
  ),
  mutant(
    'new-id-on-every-press',
    'Each press of the button is a new request.',
    'press-again',
    page('requestId }),', 'requestId: crypto.randomUUID() }),'),
  ),
  mutant(
    'drops-reorder-list',
    'Housekeeping no longer lists what to reorder.',
    'original-tests',
    editorOf('src/main.js')('pharmacy.listReorders()', '[]'),
  ),
  mutant(
    'setting-commented-out',
    'The public key is only a comment in the example settings.',
    'settings-listed',
    editorOf('.env.example')('SCRIPTLINE_PUBLIC_KEY=', '# SCRIPTLINE_PUBLIC_KEY='),
  ),
  mutant(
    'key-in-error',
    "An error that names the key is passed on to the counter's screen.",
    'api-key-stays-secret',
    scriptline('new Error(', "new Error('With the key ' + this.#apiKey + ': ' + "),
    server("'That did not go through. Try again.'", 'String(error)'),
  ),
];
