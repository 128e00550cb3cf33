// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readdirSync } from 'node:fs';
import type { Task } from 'paygym';
import { suitePath } from '../paths.js';
import type { GatewayDriver } from './drivers/gateway.js';
import type { ShopDriver } from './drivers/shop.js';
import type { Files } from './edits.js';
import { stackOverlays } from './overlays.js';
import { type IntegrationTask, integrationTask } from './task.js';
import type { GatewayBase, ShopBase, World } from './world/world.js';

/** An app's solutions. Each lays its overlay over those of the one before. */
export interface AppVersions {
  starter: Files;
  basic: Files;
  naive: Files;
  advanced: Files;
  /** Another overlay over `naive`: a solution of the advanced task. */
  overNaive(overlay: string): Files;
}

/** With `hostName`, that app's starter lies at the bottom, and this app's own `starter` holds what differs. */
export function appVersions(appName: string, hostName?: string): AppVersions {
  const overlayOf = (app: string, name: string): string =>
    suitePath('integration/apps', app, 'overlays', name);
  const beneath = hostName ? [overlayOf(hostName, 'starter')] : [];
  const stack = (...names: string[]): Files => {
    return () => stackOverlays([...beneath, ...names.map((name) => overlayOf(appName, name))]);
  };
  const overNaive = (overlay: string): Files => stack('starter', 'basic', 'naive', overlay);
  return {
    starter: stack('starter'),
    basic: stack('starter', 'basic'),
    naive: stack('starter', 'basic', 'naive'),
    advanced: overNaive('advanced'),
    overNaive,
  };
}

type LevelParts = 'title' | 'brief' | 'conventions' | 'requirements' | 'items' | 'mutants' | 'baselines';
type DerivedParts = 'id' | 'cluster' | 'level' | 'assessesSafety' | 'starter' | 'reference' | 'checklist';

type Level<Shop extends ShopBase, Gateway extends GatewayBase> = Pick<
  IntegrationTask<Shop, Gateway>,
  LevelParts | 'happyPath' | 'chaos'
>;

export interface Product<Shop extends ShopBase, Gateway extends GatewayBase>
  extends Omit<IntegrationTask<Shop, Gateway>, LevelParts | DerivedParts> {
  /** Such as `alipay/page-pay`. */
  id: string;
  /** What a developer calls it, such as "Alipay desktop web payment". */
  name: string;
  basic: Level<Shop, Gateway>;
  advanced: Level<Shop, Gateway>;
}

const CHECKLIST_TERMS =
  'Where a line speaks of orders, goods, stock or staff, read whatever you sell and whoever runs it. "Fulfilled" ' +
  'and "handed over" mean that the customer gets it. "The gateway" is the payment provider, a "trade" is its ' +
  'record of one payment, and to "refresh" is to ask it about one. "The jobs" are your scheduled background work. ' +
  'Skip a line about a feature that you do not offer.';

/** The helpers beside this file shape every task, so they count towards its digest. */
function sharedSources(): string[] {
  return readdirSync(suitePath('integration'), { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'pack.ts')
    .map(({ name }) => suitePath('integration', name))
    .sort();
}

/** A product's basic task (make the payment work) and its advanced one (harden a naive integration). */
export function productTasks<
  Shop extends ShopBase = ShopDriver,
  Gateway extends GatewayBase = GatewayDriver,
>({ id, name, basic, advanced, ...app }: Product<Shop, Gateway>): Task<World<Shop, Gateway>>[] {
  const versions = appVersions(app.appName, app.hostName);
  const levels = [
    {
      ...basic,
      id: `${id}/basic`,
      level: 'basic',
      assessesSafety: false,
      starter: versions.starter,
      reference: versions.basic,
    },
    {
      ...advanced,
      id: `${id}/advanced`,
      level: 'advanced',
      assessesSafety: true,
      starter: versions.naive,
      reference: versions.advanced,
    },
  ];
  const checklist = { subject: name, terms: CHECKLIST_TERMS };
  return levels
    .map((level) => integrationTask<Shop, Gateway>({ ...app, ...level, cluster: id, checklist }))
    .map((task) => ({ ...task, sources: [...task.sources, ...sharedSources()] }));
}
