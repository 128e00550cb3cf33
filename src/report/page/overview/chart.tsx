import { axisX, barX, dot, gridX, type PlotOptions, plot, ruleX, ruleY } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Interval } from '../../statistics/interval.js';

/** The ticks of a shared axis. The first and the last are its ends. */
export interface Scale {
  ticks: number[];
  format(value: number): string;
}

/** For a chart that is hidden, and will be printed. */
const FALLBACK_WIDTH = 320;
const SIDE_MARGINS = { marginLeft: 16, marginRight: 18 };

/** A chart as wide as its place. Its figures also stand beside it as text, so screen readers skip it. */
export function Chart({ options }: { options: PlotOptions }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const chart = plot({ ...options, width: width || FALLBACK_WIDTH });
    // The page's policy admits no stylesheet but its own.
    chart.querySelector('style')?.remove();
    holder.current?.replaceChildren(chart);
  }, [options, width]);
  return <div class="chart" ref={holder} aria-hidden="true" style={{ height: `${options.height}px` }} />;
}

export function IntervalAxis({ scale }: { scale: Scale }): VNode {
  const marks = [axisX(scale.ticks, { anchor: 'top', tickSize: 0, tickFormat: scale.format })];
  return (
    <Chart options={{ ...SIDE_MARGINS, height: 18, marginTop: 16, marginBottom: 0, x: xOf(scale), marks }} />
  );
}

/** A value and its interval, for one row of a table. A hollow dot marks what is not a result to rank. */
export function IntervalPlot(props: {
  scale: Scale;
  value: number;
  interval: Interval | null;
  hollow?: boolean;
}): VNode {
  const { scale, value, interval, hollow } = props;
  const colour = hollow ? 'var(--neutral)' : 'var(--accent)';
  const intervals = interval ? [interval] : [];
  const ends = intervals.flatMap(({ low, high }) => [low, high]);
  const marks = [
    barX([value], {
      x1: 0,
      x2: (each) => each,
      fill: colour,
      fillOpacity: 0.18,
      insetTop: 9,
      insetBottom: 9,
    }),
    gridX(scale.ticks, { stroke: 'var(--line)', strokeOpacity: 1 }),
    ruleX([0], { stroke: 'var(--neutral)' }),
    ruleY(intervals, { y: null, x1: 'low', x2: 'high', stroke: colour, strokeWidth: 2 }),
    ruleX(ends, { stroke: colour, strokeWidth: 2, insetTop: 12, insetBottom: 12 }),
    dot([value], {
      x: (each) => each,
      r: 4,
      stroke: colour,
      strokeWidth: 2,
      fill: hollow ? 'var(--card)' : colour,
    }),
  ];
  return (
    <Chart options={{ ...SIDE_MARGINS, height: 34, marginTop: 0, marginBottom: 0, x: xOf(scale), marks }} />
  );
}

function xOf({ ticks }: Scale): PlotOptions['x'] {
  return { domain: [ticks[0], ticks.at(-1)], axis: null };
}
