import { add, type Yuan } from './money.ts';

export interface Earning {
  author: string;
  amount: Yuan;
  authorShare: Yuan;
}

export interface StatementLine {
  author: string;
  sales: number;
  takings: Yuan;
  earned: Yuan;
}

export function statementOf(earnings: readonly Earning[]): StatementLine[] {
  const lines = new Map<string, StatementLine>();
  for (const { author, amount, authorShare } of earnings) {
    const { sales, takings, earned } = lines.get(author) ?? { sales: 0, takings: '0', earned: '0' };
    lines.set(author, {
      author,
      sales: sales + 1,
      takings: add(takings, amount),
      earned: add(earned, authorShare),
    });
  }
  return [...lines.values()];
}
