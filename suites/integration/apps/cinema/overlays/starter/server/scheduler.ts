export type Chore = () => void | Promise<void>;

/** Runs its chores in order, and one round at a time. */
export class Scheduler {
  private lastRound: Promise<void> = Promise.resolve();

  constructor(private readonly chores: Readonly<Record<string, Chore>>) {}

  start(intervalMs: number): void {
    if (intervalMs <= 0) return;
    setTimeout(() => this.runRound().then(() => this.start(intervalMs)), intervalMs).unref();
  }

  runRound(): Promise<void> {
    this.lastRound = this.lastRound.then(() => this.runChores());
    return this.lastRound;
  }

  private async runChores(): Promise<void> {
    for (const [name, chore] of Object.entries(this.chores)) {
      try {
        await chore();
      } catch (error) {
        console.error(`The chore ${name} failed:`, error);
      }
    }
  }
}
