import type { ComponentChildren, VNode } from 'preact';

/** From here on, the text has more contrast in the opposite colour. */
const STRONG_SHADE = 0.7;

interface HeatCellProps {
  /** From 0 to 1. The figure itself is always written in the cell too. */
  share: number | null;
  title?: string;
  children: ComponentChildren;
}

export function HeatCell({ share, title, children }: HeatCellProps): VNode {
  if (share === null) return <td class="heat blank">{children}</td>;
  // Squared, like the legend, so that high scores can be told apart.
  const shade = share ** 2;
  return (
    <td
      class={shade < STRONG_SHADE ? 'heat' : 'heat strong'}
      style={{ '--shade': `${shade * 100}%` }}
      title={title}
    >
      {children}
    </td>
  );
}

export function HeatLegend(): VNode {
  return (
    <span class="legend" aria-hidden="true">
      0% <i /> 100%
    </span>
  );
}
