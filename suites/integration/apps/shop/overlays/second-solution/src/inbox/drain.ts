// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { setImmediate as yieldToRequests } from 'node:timers/promises';
import { transaction } from '../database.ts';
import { processEach } from '../jobs/process-each.ts';
import { applyNotification } from './apply.ts';
import { findWaitingFields, listWaitingIds, markProcessed } from './store.ts';

/** Applies every waiting notification. One that fails stays in the inbox. Drains may overlap. */
export async function drainInbox(): Promise<void> {
  const processAndYield = async (id: number): Promise<void> => {
    try {
      processNotification(id);
    } finally {
      await yieldToRequests();
    }
  };
  await processEach(listWaitingIds(), processAndYield, { concurrency: 1 });
}

// One transaction, so that a notification is marked as processed exactly when its effects are stored.
function processNotification(id: number): void {
  transaction(() => {
    const fields = findWaitingFields(id);
    if (!fields) return;
    const outcome = applyNotification(fields);
    markProcessed(id, outcome);
    if (outcome !== 'applied') console.warn(`The notification ${id} was set aside: ${outcome}.`);
  });
}
