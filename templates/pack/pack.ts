import { join } from 'node:path';
import type { Pack } from 'paygym';
import { shipping } from './tasks/shipping/task.js';

export default {
  name: 'my-pack',
  tasks: [shipping],
  skills: [join(import.meta.dirname, 'skills/careful-calls')],
} satisfies Pack;
