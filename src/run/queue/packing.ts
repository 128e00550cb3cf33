// Files and records as one compressed value. What is unpacked may have come from anyone.
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { z } from 'zod';
import type { FileTree } from '../../contract/files.js';

/** Room for the largest snapshot, with its patch and its transcript, in base64. */
const MAX_UNPACKED_BYTES = 384 * 1024 * 1024;
const MAX_FILES = 12_000;
const MAX_PATH_BYTES = 600;
const MAX_NAME_BYTES = 255;

const encodedFile = z.object({
  path: z.string().refine(staysInside, 'a path leads out of its folder'),
  base64: z.string(),
  executable: z.boolean(),
});
type EncodedFile = z.infer<typeof encodedFile>;

export const treeSchema: z.ZodType<FileTree> = z
  .array(encodedFile)
  .max(MAX_FILES)
  .refine(hasNoClash, 'a path is both a file and a folder')
  .transform(decodeTree);

export function encodeTree(tree: FileTree): EncodedFile[] {
  return [...tree].map(([path, { data, executable }]) => ({
    path,
    base64: data.toString('base64'),
    executable,
  }));
}

export function pack(value: unknown): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify(value));
}

export async function unpack(packed: Buffer): Promise<unknown> {
  const json = await promisify(gunzip)(packed, { maxOutputLength: MAX_UNPACKED_BYTES });
  return JSON.parse(json.toString());
}

/** Throws the first problem, in one line. */
export function parseWith<Value>(schema: z.ZodType<Value>, json: unknown): Value {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Error(`${issue?.message} (at "${issue?.path.join('.')}")`);
}

function decodeTree(files: readonly EncodedFile[]): FileTree {
  return new Map(
    files.map(({ path, base64, executable }) => [path, { data: Buffer.from(base64, 'base64'), executable }]),
  );
}

function staysInside(path: string): boolean {
  const names = path.split(process.platform === 'win32' ? /[\\/]/ : '/');
  const isPlain = (name: string): boolean =>
    !['', '.', '..'].includes(name) && !name.includes('\0') && Buffer.byteLength(name) <= MAX_NAME_BYTES;
  return Buffer.byteLength(path) <= MAX_PATH_BYTES && names.every(isPlain);
}

function hasNoClash(files: readonly EncodedFile[]): boolean {
  const paths = new Set(files.map(({ path }) => path));
  return files.every(({ path }) =>
    [...path.matchAll(/\//g)].every(({ index }) => !paths.has(path.slice(0, index))),
  );
}
