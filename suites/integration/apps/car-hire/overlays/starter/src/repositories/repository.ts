import type { Store } from '../storage/store.ts';

export abstract class Repository {
  protected readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }
}
