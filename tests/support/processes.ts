import { readdirSync, readFileSync } from 'node:fs';

/** The ids of the host's processes whose command line holds `marker`. */
export function processesMarked(marker: string) {
  return readdirSync('/proc').filter((name) => {
    try {
      return /^\d+$/.test(name) && readFileSync(`/proc/${name}/cmdline`, 'utf8').includes(marker);
    } catch {
      return false;
    }
  });
}
