import { mkdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Grade } from '../contract/grade.js';

const MAX_NAME_LENGTH = 80;

/** Writes JPEGs, given by item id, into `folder`. Returns the grade with their paths, which begin with `shownAs`. */
export async function saveScreenshots<Saved extends Grade>(
  grade: Saved,
  screenshots: ReadonlyMap<string, Buffer>,
  { folder, shownAs }: { folder: string; shownAs: string },
): Promise<Saved> {
  if (grade.outcome === 'ungraded' || screenshots.size === 0) return grade;
  await mkdir(folder, { recursive: true });
  const items = grade.items.map(async (item, index) => {
    const jpeg = screenshots.get(item.id);
    if (!jpeg) return item;
    // A pack's ids may hold anything, and the number keeps apart those that become alike.
    const name = `${index + 1}-${item.id.replace(/[^\w-]/g, '_').slice(0, MAX_NAME_LENGTH)}.jpg`;
    await writeFileAtomic(join(folder, name), jpeg);
    return { ...item, screenshot: posix.join(shownAs, name) };
  });
  return { ...grade, items: await Promise.all(items) };
}
