import { expect, it } from 'vitest';
import { freePort } from '../../src/support/free-port.js';

const FIRST_PORT_THAT_LINUX_GIVES = 32_768;

it('gives ports that neither the system nor a later call gives to anyone else', async () => {
  const ports = await Promise.all(Array.from({ length: 500 }, freePort));
  expect(new Set(ports).size).toBe(ports.length);
  expect(Math.max(...ports)).toBeLessThan(FIRST_PORT_THAT_LINUX_GIVES);
});
