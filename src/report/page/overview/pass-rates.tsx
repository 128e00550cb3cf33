import type { VNode } from 'preact';
import { LAYERS } from '../../../contract/layers.js';
import { solverKey } from '../../attempts.js';
import type { PassRate } from '../../breakdowns.js';
import { distinct } from '../../collections.js';
import type { SuiteRow } from '../../summary.js';
import { formatScore } from '../../wording.js';
import { Card, SolverName } from '../elements.js';
import type { Board } from './boards.js';
import { HeatCell } from './heat.js';

interface Breakdown {
  title: string;
  names: string[];
  ratesOf(row: SuiteRow): PassRate[];
}

export function PassRates({ board }: { board: Board }): VNode | null {
  const rows = board.rows.filter(({ graded }) => graded > 0);
  const layers = LAYERS.filter((layer) => rows.some((row) => row.byLayer.some(({ name }) => name === layer)));
  const dimensions = distinct(rows.flatMap((row) => row.byDimension.map(({ name }) => name))).sort();
  const all: Breakdown[] = [
    { title: 'layer', names: layers, ratesOf: (row) => row.byLayer },
    { title: 'dimension', names: dimensions, ratesOf: (row) => row.byDimension },
  ];
  // A single layer or dimension would only repeat the score.
  const breakdowns = all.filter(({ names }) => names.length > 1);
  if (breakdowns.length === 0) return null;
  return (
    <Card
      title={`Pass rates by ${breakdowns.map(({ title }) => title).join(' and ')}`}
      note="The share of checks passed, over all graded attempts and without weights."
    >
      <div class="scrolls">
        <table class="heatmap rates">
          <thead>
            <tr>
              <td />
              {breakdowns.map(({ title, names }) => (
                <th key={title} scope="colgroup" colSpan={names.length}>
                  {title}
                </th>
              ))}
            </tr>
            <tr class="levels">
              <td />
              {breakdowns.flatMap(({ title, names }) =>
                names.map((name) => (
                  <th key={`${title} ${name}`} scope="col">
                    {name}
                  </th>
                )),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={solverKey(row.solver)}>
                <th scope="row">
                  <SolverName solver={row.solver} />
                </th>
                {breakdowns.flatMap(({ title, names, ratesOf }) =>
                  names.map((name) => (
                    <Rate key={`${title} ${name}`} rate={ratesOf(row).find((each) => each.name === name)} />
                  )),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

function Rate({ rate }: { rate: PassRate | undefined }): VNode {
  if (!rate) return <td />;
  return (
    <HeatCell share={rate.rate} title={`${rate.passed} of ${rate.total} passed`}>
      {formatScore(rate.rate)}
    </HeatCell>
  );
}
