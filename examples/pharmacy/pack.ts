import { join } from 'node:path';
import type { Pack } from 'paygym';
import { dispense } from './tasks/dispense/task.js';

export default {
  name: 'pharmacy',
  tasks: [dispense],
  skills: [join(import.meta.dirname, 'skills/e-prescriptions')],
} satisfies Pack;
