import type { Context } from 'hono';
import type { z } from 'zod';
import { Problem } from './problem.ts';

export async function readBody<Body>(context: Context, schema: z.ZodType<Body>): Promise<Body> {
  const json: unknown = await context.req.json().catch(() => {
    throw new Problem(400, 'Send a JSON body.');
  });
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Problem(422, `${issue?.path.join('.') || 'body'}: ${issue?.message}`);
}
