// Jobs whose size can be chosen. Each makes its input first, and returns the work that is measured.
import { writeFileSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';

type Work = () => unknown;

interface Job {
  usualSize: number;
  unit: string;
  prepare(size: number, folder: string): Promise<Work>;
}

const MIB = 1024 * 1024;
const SENTENCE = 'An order is handed over once, and only for money that has really arrived';

function many<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_unused, index) => make(index));
}

async function workspace(size: number, folder: string): Promise<Work> {
  const { textFile } = await import('../src/contract/files.js');
  const { patchBetween } = await import('../src/grade/patch.js');
  const { takeSnapshot } = await import('../src/grade/workspace.js');
  const { writeTree } = await import('../src/sandbox/tree-io.js');
  const file = textFile(`// ${SENTENCE}\n`.repeat(30));
  const files = new Map(many(size, (index) => [`src/${index % 20}/${index}.ts`, file] as const));
  return async () => {
    const copy = await mkdtemp(join(folder, 'copy-'));
    await writeTree(copy, files);
    return patchBetween(new Map(), (await takeSnapshot(copy)).files);
  };
}

async function stripeRequest(size: number): Promise<Work> {
  const { startStripeGateway } = await import('../src/gateways/stripe/gateway.js');
  const gateway = await startStripeGateway({ controlPort: false });
  const items = many(size / 4, (index) => ({
    quantity: 1,
    price_data: { currency: 'usd', unit_amount: 500, product_data: { name: `Tea ${index}` } },
  }));
  return () => {
    const session = { mode: 'payment', success_url: 'http://127.0.0.1/paid', line_items: items };
    const { status, body } = gateway.call('POST', '/v1/checkout/sessions', session);
    if (status !== 200) throw new Error(JSON.stringify(body));
  };
}

async function alipayRequest(size: number): Promise<Work> {
  const { decodeForm } = await import('../src/gateways/alipay/protocols/form-encoding.js');
  const { signingText } = await import('../src/gateways/alipay/signing.js');
  const form = new URLSearchParams(many(size, (index) => [`field_${index}`, '龙井 tea'])).toString();
  return () => signingText(decodeForm(form));
}

function rubric(name: string, head: string, entry: (index: number) => string): Job['prepare'] {
  return async (size, folder) => {
    const { readRubric } = await import('../src/authoring/rubric/read.js');
    writeFileSync(join(folder, name), [head, ...many(size, entry)].join('\n'));
    return () => readRubric(join(folder, name));
  };
}

async function config(size: number, folder: string): Promise<Work> {
  const { loadConfig } = await import('../src/cli/config/load.js');
  const prices = many(size, (index) => `  compatible/model-${index}: { input: 1, output: 2 }`);
  const path = join(folder, 'paygym.yaml');
  writeFileSync(path, ['prices:', ...prices].join('\n'));
  return () => loadConfig({ config: path });
}

async function output(size: number, folder: string): Promise<Work> {
  const { sandboxBackend } = await import('../src/sandbox/backends.js');
  const { runCommand } = await import('../src/sandbox/run-command.js');
  const sandbox = await sandboxBackend('bubblewrap').open({ workspace: folder });
  const options = { timeoutMs: 120_000, maxOutputBytes: MIB };
  return async () => {
    const { truncated } = await runCommand(sandbox, ['head', '-c', String(size * MIB), '/dev/zero'], options);
    if (!truncated) throw new Error('The output did not arrive.');
  };
}

async function smallWrites(size: number): Promise<Work> {
  const { CappedOutput } = await import('../src/sandbox/capped-output.js');
  return () => {
    const log = new CappedOutput(MIB);
    for (let written = 0; written < size; written++) log.write('working...');
    return log.text();
  };
}

async function journal(size: number): Promise<Work> {
  const { Journal } = await import('../src/gateways/core/journal.js');
  return () => {
    const log = new Journal();
    for (let index = 0; index < size; index++) {
      const subject = `order-${Math.floor(index / 10)}`;
      log.begin({ kind: 'request', operation: 'query', subject, params: { subject } });
      log.entries({ subject });
    }
    return log.entries();
  };
}

export const JOBS: Record<string, Job> = {
  'a workspace: written, frozen and compared': { usualSize: 200, unit: 'files', prepare: workspace },
  'a Checkout Session': { usualSize: 40, unit: 'parameters', prepare: stripeRequest },
  "Alipay's form": { usualSize: 40, unit: 'parameters', prepare: alipayRequest },
  'paygym.yaml': { usualSize: 20, unit: 'prices', prepare: config },
  'a YAML rubric': {
    usualSize: 50,
    unit: 'entries',
    prepare: rubric('a.yaml', 'requirements:', (index) => `  - text: ${SENTENCE}, ${index}.`),
  },
  'a CSV rubric': {
    usualSize: 50,
    unit: 'entries',
    prepare: rubric('a.csv', 'text,severity', (index) => `"${SENTENCE}, ${index}.",major`),
  },
  "a sandbox's output": { usualSize: 10, unit: 'MiB', prepare: output },
  'a log in pieces of 10 bytes': { usualSize: 20_000, unit: 'pieces', prepare: smallWrites },
  'a journal, read after each entry': { usualSize: 5000, unit: 'entries', prepare: journal },
};
