import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished, test } from 'vitest';
import { programClient } from '../gateways/alipay-conformance/client.js';
import { expectConformance as expectAlipayConformance } from '../gateways/alipay-conformance/story.js';
import { expectConformance } from '../gateways/stripe/conformance.js';

const PROJECT = fileURLToPath(new URL('java', import.meta.url));
const LIST_CLASS_PATH = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath';

let classPath: Promise<string> | undefined;

/** Java's arguments for running a source file with the SDKs. */
async function programArguments(file: string): Promise<string[]> {
  classPath ??= fetchSdks();
  return ['--class-path', await classPath, join(PROJECT, file)];
}

async function fetchSdks(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'paygym-java-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'class-path');
  await execa('mvn', ['--batch-mode', '--quiet', LIST_CLASS_PATH, `-Dmdep.outputFile=${file}`], {
    cwd: PROJECT,
  });
  return readFile(file, 'utf8');
}

test("Stripe's Java SDK pays, refunds, pages, fails and verifies a webhook", async () => {
  const program = await programArguments('StripeConformance.java');
  await expectConformance(async (args, env) => (await execa('java', [...program, ...args], { env })).stdout);
});

test.each([
  ['keys', 'utf-8', {}],
  ['certificates and AES', 'GBK', { certificates: true, aes: true }],
])("Alipay's Java SDK uses all nine products with %s in %s", async (_mode, charset, options) => {
  const program = await programArguments('AlipayClientProgram.java');
  await expectAlipayConformance(options, (gateway) => {
    return programClient(gateway, { command: ['java', ...program], keyType: 'pkcs8', charset });
  });
});
