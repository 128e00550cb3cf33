// Runs when the grader's image is built.
import { taskDigest } from '../../../grade/digest.js';
import { prepareStack } from '../../../sandbox/stacks.js';
import { Fault } from '../../../support/errors.js';
import { loadExportedTask } from './exported-task.js';

const { task, settings } = await loadExportedTask();
if ((await taskDigest(task)) !== settings.taskDigest) {
  throw new Fault('grader', `These files are not those that ${task.id} was exported from. Export it again.`);
}
// The cache's `stacks` is a link to this one's, and `npm ci --prefix` refuses a path that passes through a link.
process.env.PAYGYM_CACHE = '/opt';
if (task.stack) await prepareStack(task.stack, { sandbox: 'none', announce: console.error });
