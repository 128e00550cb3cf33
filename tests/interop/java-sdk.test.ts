import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished, test } from 'vitest';
import { expectConformance } from '../gateways/stripe/conformance.js';

const PROJECT = fileURLToPath(new URL('java', import.meta.url));
const LIST_CLASS_PATH = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath';

async function fetchSdk(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'paygym-java-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'class-path');
  await execa('mvn', ['--batch-mode', '--quiet', LIST_CLASS_PATH, `-Dmdep.outputFile=${file}`], {
    cwd: PROJECT,
  });
  return readFile(file, 'utf8');
}

test("Stripe's Java SDK pays, refunds, pages, fails and verifies a webhook", async () => {
  const program = ['--class-path', await fetchSdk(), join(PROJECT, 'StripeConformance.java')];
  await expectConformance(async (args, env) => (await execa('java', [...program, ...args], { env })).stdout);
});
