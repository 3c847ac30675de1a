/** The REST API. Paths are relative to api/v1/, so the page works under any prefix. */

import { say } from "./i18n.js";

/** A request that failed. `message` is ready to show, in the page's language. */
export class ApiError extends Error {
  /**
   * @param {Message} reason
   * @param {number | null} retryAfter Seconds, when asking again may help.
   */
  constructor(reason, retryAfter = null) {
    super(say(reason));
    this.reason = reason;
    this.retryAfter = retryAfter;
  }
}

/** @param {string} code */
export const messageOf = (code) => ({ code, params: {}, text: "" });

const unreachable = () => new ApiError(messageOf("server.unreachable"), 1);

/**
 * Any request, for bodies or answers that are files. Rejects with an ApiError unless aborted.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init = {}) {
  const response = await orUnreachable(fetch(`api/v1/${path}`, init), init.signal);
  if (response.ok) return response;
  if (response.status === 503) {
    throw new ApiError(messageOf("server.busy"), Number(response.headers.get("Retry-After")) || 1);
  }
  if (response.status === 502 || response.status === 504) throw unreachable();
  // A proxy's refusal is not JSON.
  const detail = (await response.json().catch(() => null))?.detail?.[0];
  if (detail?.type) {
    throw new ApiError({ code: detail.type, params: detail.ctx ?? {}, text: detail.msg });
  }
  throw new ApiError(messageOf(response.status === 413 ? "server.too_large" : "server.failed"));
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, signal) {
  return orUnreachable((await request(path, { signal })).json(), signal);
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  /** @type {RequestInit} A visit to the browser's cache would only delay the answer. */
  const init = { method: "POST", headers, body: JSON.stringify(body), signal, cache: "no-store" };
  return orUnreachable((await request(path, init)).json(), signal);
}

/**
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal | null} [signal]
 */
const orUnreachable = (transfer, signal) =>
  transfer.catch((error) => {
    throw signal?.aborted ? error : unreachable();
  });
