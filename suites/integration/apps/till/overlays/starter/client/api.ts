/** A GET, or with a body a POST. It rejects with what the cashier should be told. */
export async function api<Answer>(path: string, body?: object): Promise<Answer> {
  const post = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api${path}`, body && post);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.problem);
  return answer;
}

export function yuan(fen: number): string {
  return `¥${(fen / 100).toFixed(2)}`;
}

export function typedFen(text: string | undefined): number {
  return Math.round(Number(text) * 100);
}

export interface Me {
  name: string;
  role: 'cashier' | 'manager';
  /** Null when they are not on a shift. */
  expectedCashFen: number | null;
}
