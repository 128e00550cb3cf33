import type { ComponentChildren, VNode } from 'preact';

export interface Column<Row> {
  name: string;
  /** Stands in for the name above the column. */
  head?: ComponentChildren;
  class?: string;
  /** Default: true. */
  isShown?: boolean;
  /** Whether its cells name their rows. */
  isHeading?: boolean;
  cell(row: Row): ComponentChildren;
}

/** A table whose rows become small cards on a phone, where each cell carries its column's name. */
export function ColumnTable<Row>({ rows, columns }: { rows: readonly Row[]; columns: Column<Row>[] }): VNode {
  const shown = columns.filter(({ isShown = true }) => isShown);
  return (
    <div class="scrolls">
      <table class="stacks">
        <thead>
          <tr>
            {shown.map((column) => (
              <th key={column.name} scope="col" class={column.class}>
                {column.head ?? column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {shown.map((column) => (
                <Cell key={column.name} column={column} row={row} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Cell<Row>({ column, row }: { column: Column<Row>; row: Row }): VNode {
  if (column.isHeading)
    return (
      <th scope="row" class={column.class}>
        {column.cell(row)}
      </th>
    );
  return (
    <td class={column.class} data-label={column.head ? undefined : column.name}>
      {column.cell(row)}
    </td>
  );
}
