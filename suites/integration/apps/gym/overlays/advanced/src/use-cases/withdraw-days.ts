// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import type { Grant } from '../club/membership.ts';
import { revokeGrant } from '../club/revocation.ts';
import { selectOne } from '../store/sql.ts';

/** Takes back days that the desk gave by mistake. */
export function withdrawDays({ params }: Call): object {
  const { grantId } = z.object({ grantId: z.int() }).parse(params);
  const grant = selectOne<Grant>('SELECT * FROM grants WHERE id = ? AND revoked_at IS NULL', grantId);
  if (grant?.reason !== 'goodwill') throw new Refusal(404, 'There is no such gift of days.');
  revokeGrant(grant);
  return { grantId };
}
