import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { ensureStack } from '../../../src/sandbox/stacks.js';
import { programClient } from './client.js';
import { expectConformance } from './story.js';

const PROGRAM = fileURLToPath(new URL('alipay_client.py', import.meta.url));
const STACK = {
  name: 'python-alipay',
  directory: fileURLToPath(new URL('../../../stacks/python-alipay', import.meta.url)),
};

// This SDK has no certificate mode, and its AES passes text to pycryptodome, which takes only bytes.
test.each(['utf-8', 'GBK'])("Alipay's Python SDK uses all nine products in %s", async (charset) => {
  const python = join(await ensureStack(STACK), 'venv/bin/python');
  await expectConformance({}, (gateway) => {
    return programClient(gateway, { command: [python, '-I', '-B', PROGRAM], keyType: 'pkcs1', charset });
  });
});
