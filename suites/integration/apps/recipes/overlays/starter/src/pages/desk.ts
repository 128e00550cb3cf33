import type { StatementLine } from '../core/statement.ts';
import { escaped, frame } from './frame.ts';

export function loginPage(): string {
  return frame(
    'Log in',
    `<h1>The editors' desk</h1>
    <form method="post" action="/desk/login">
      <label>Email <input name="email" type="email" required></label>
      <label>Password <input name="password" type="password" required></label>
      <button>Log in</button>
    </form>`,
  );
}

export function statementPage(lines: readonly StatementLine[]): string {
  const rows = lines.map(
    ({ author, sales, takings, earned }) =>
      `<tr><td>${escaped(author)}</td><td>${sales}</td><td>¥${takings}</td><td>¥${earned}</td></tr>`,
  );
  return frame(
    'Statement',
    `<h1>Authors' statement</h1>
    <table>
      <tr><th>Author</th><th>Sales</th><th>Takings</th><th>Earned</th></tr>
      ${rows.join('') || '<tr><td colspan="4">Nothing has been sold yet.</td></tr>'}
    </table>
    <form method="post" action="/desk/logout"><button>Log out</button></form>`,
  );
}
