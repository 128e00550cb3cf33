// Runs when the grader's image is built.
import { taskDigest } from '../../../grade/digest.js';
import { prepareStack } from '../../../sandbox/stacks.js';
import { Fault } from '../../../support/errors.js';
import { loadExportedTask } from './exported-task.js';

const { task, settings } = await loadExportedTask();
if ((await taskDigest(task)) !== settings.taskDigest) {
  throw new Fault('grader', `These files are not those that ${task.id} was exported from. Export it again.`);
}
if (task.stack) await prepareStack(task.stack, { sandbox: 'none', announce: console.error });
