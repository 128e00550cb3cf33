import { Fault } from '../../../support/errors.js';
import { browserTools } from '../../browser/tools.js';
import type { Tool } from './tool.js';

/** The browser tools, on the browser of the job's workbench. */
export function workbenchBrowserTools(options: { textOnly?: boolean }): Tool[] {
  return browserTools(options).map((tool) => ({
    ...tool,
    async run(input, { job }) {
      const { browser } = await job.workbench();
      if (!browser) throw new Fault('grader', `${job.task.id} offers a browser, but its workbench has none.`);
      return tool.run(input, browser, job.signal);
    },
  }));
}
