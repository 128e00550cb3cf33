import type { IncomingHttpHeaders, IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { messageOf } from '../../support/errors.js';

export interface HttpRequest {
  verb: string;
  /** The path and query exactly as sent, since signatures cover them. */
  target: string;
  path: string;
  query: string;
  headers: IncomingHttpHeaders;
  /** Undefined when it was over the size limit. */
  body: string | undefined;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type BinaryReply = Omit<HttpReply, 'body'> & { body: Uint8Array };

export type Reply = HttpReply | BinaryReply;

/** One request, read in full, and the means to answer it, late or never. */
export interface Exchange {
  request: HttpRequest;
  /** A promised reply is sent when it is ready, and any other at once. */
  send(reply: Reply | Promise<Reply>): void;
  /** Closes the connection without an answer. */
  drop(): void;
  /** Calls back if the caller hangs up before `send` or `drop`. */
  onAbandoned(listener: () => void): void;
}

export function textReply(status: number, text: string): HttpReply {
  return { status, headers: { 'content-type': 'text/plain; charset=utf-8' }, body: `${text}\n` };
}

/** Plain node:http rather than a framework, because faults need the socket and signatures the raw request. */
export function exchangeHandler(maxBodyBytes: number, handle: (exchange: Exchange) => void): RequestListener {
  return (incoming, outgoing) => {
    readBody(incoming, maxBodyBytes, (body) => {
      const exchange = openExchange(incoming, outgoing, body);
      try {
        handle(exchange);
      } catch (error) {
        exchange.send(failureReply(error));
      }
    });
  };
}

function failureReply(error: unknown): HttpReply {
  return textReply(500, `The simulator itself failed, which is a bug: ${messageOf(error)}`);
}

/** Reports an oversized body at once, and discards the rest so that the caller can read the refusal. */
function readBody(incoming: IncomingMessage, maxBytes: number, done: (body?: string) => void): void {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const finish = (): void => done(Buffer.concat(chunks).toString('utf8'));
  const collect = (chunk: Buffer): void => {
    bytes += chunk.length;
    chunks.push(chunk);
    if (bytes <= maxBytes) return;
    incoming.off('data', collect).off('end', finish).resume();
    done();
  };
  incoming.on('data', collect).on('end', finish);
}

function openExchange(incoming: IncomingMessage, outgoing: ServerResponse, body?: string): Exchange {
  const target = incoming.url ?? '/';
  const queryStart = target.includes('?') ? target.indexOf('?') : target.length;
  let isSettled = false;
  const write = (reply: Reply): void => {
    if (isSettled) return;
    outgoing.writeHead(reply.status, { ...reply.headers, 'content-length': Buffer.byteLength(reply.body) });
    isSettled = true;
    outgoing.end(reply.body);
  };
  return {
    request: {
      verb: incoming.method ?? 'GET',
      target,
      path: target.slice(0, queryStart),
      query: target.slice(queryStart + 1),
      headers: incoming.headers,
      body,
    },
    send(reply) {
      if (reply instanceof Promise) reply.then(write).catch((error) => write(failureReply(error)));
      else write(reply);
    },
    drop() {
      isSettled = true;
      outgoing.destroy();
    },
    onAbandoned(listener) {
      outgoing.once('close', () => {
        if (!isSettled) listener();
      });
    },
  };
}
