const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

export function formatUsd(amount: number): string {
  return amount > 0 && amount < 0.01 ? '<$0.01' : DOLLARS.format(amount);
}
