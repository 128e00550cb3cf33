import type { ItemClusters } from '../contract/task.js';
import type { TaskRecord } from '../run/records.js';

/** How a task enters the statistics. */
export interface TaskDesign {
  cluster: string;
  level: string | null;
  itemClusters: ItemClusters | null;
  assessesSafety: boolean;
}

export function designOf({ id, cluster, level, itemClusters, assessesSafety }: TaskRecord): TaskDesign {
  if (cluster === undefined) return designFromId(id);
  return {
    cluster,
    level: level ?? null,
    itemClusters: itemClusters ?? null,
    assessesSafety: assessesSafety ?? false,
  };
}

/** An older run folder has only the id, which is `provider/product/level` for a task with a sibling. */
function designFromId(id: string): TaskDesign {
  const [, cluster = id, level = null] = /^(.+\/.+)\/([^/]+)$/.exec(id) ?? [];
  return { cluster, level, itemClusters: null, assessesSafety: id.endsWith('/advanced') };
}
