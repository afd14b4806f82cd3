// HTTP: requests that are safe to repeat, and their problems.

import { _, language } from "../i18n.js";

const RETRY_DELAYS_MS = [400, 1500];
const ANSWER_TIMEOUT_MS = 15_000;

let clockSkew = 0;

/**
 * @typedef {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} Method
 *
 * @typedef {object} Options
 * @property {string | null} [token]
 * @property {object} [body] Sent as JSON, unless it is a file.
 * @property {string} [key] From `randomKey`, if the caller may itself try again.
 * @property {string} [accept] A type other than JSON. The answer is then a `Blob`.
 * @property {AbortSignal} [signal]
 * @property {boolean} [keepalive] It must outlive the page.
 * @property {number} [waitMs] How long the server was asked to hold the answer.
 * @property {number} [timeoutMs] How much longer than that the answer may take.
 */

/** A request that failed, with a message that a player can read. */
export class Problem extends Error {
  /**
   * @param {{status: number, code: string, detail: string, params?: Record<string, any>,
   *   errors?: {message: string}[]}} body
   */
  constructor({ status, code, detail, params = {}, errors }) {
    super(errors?.map((fault) => fault.message).join(" ") || detail);
    this.status = status;
    this.code = code;
    this.params = params;
  }

  /** Whether the same request may well succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Send a request, and send it again if the answer is lost. A POST keeps one idempotency key for
 * all its tries, so it takes effect only once.
 * @param {Method} method
 * @param {string} path Relative to `v1/`.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const repeatable = { ...options, key: options.key ?? randomKey() };
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await requestOnce(method, path, repeatable);
    } catch (error) {
      const worthRetrying = error instanceof Problem && error.temporary && error.status !== 429;
      if (!worthRetrying || options.signal?.aborted) throw error;
      await sleep(delay);
    }
  }
  return requestOnce(method, path, repeatable);
}

/**
 * One try, for a caller that has its own way of trying again.
 * @param {Method} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function requestOnce(method, path, options) {
  const { body, accept, signal, waitMs = 0, timeoutMs = ANSWER_TIMEOUT_MS } = options;
  const timeout = AbortSignal.timeout(waitMs + timeoutMs);
  try {
    const response = await fetch(`v1/${path}`, {
      method,
      headers: headersFor(method, options),
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      cache: "no-store",
      // A pause is sent while the tab closes, and must outlive it.
      keepalive: options.keepalive ?? (method === "POST" && !body && !waitMs),
    });
    setClockBy(response);
    if (response.status === 204) return null;
    if (response.ok) return await (accept ? response.blob() : response.json());
    // Any other kind of error comes from a proxy that could not reach the server.
    const fromServer = response.headers.get("Content-Type")?.includes("problem+json");
    throw fromServer ? new Problem(await response.json()) : unreachable();
  } catch (error) {
    throw error instanceof Problem ? error : unreachable();
  }
}

/** The time by the server's clock, which sets the deadlines. */
export function serverNow() {
  return Date.now() + clockSkew;
}

/**
 * @param {number} ms
 * @param {AbortSignal} [signal] Cuts the sleep short.
 */
export function sleep(ms, signal) {
  return new Promise((wake) => {
    setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

/** `crypto.randomUUID` would do, but plain-HTTP pages do not have it. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Method} method
 * @param {Options} options
 */
function headersFor(method, { token, body, key, accept }) {
  const headers = new Headers({ "Accept-Language": language });
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", type);
  if (accept) headers.set("Accept", accept);
  if (key && method === "POST") headers.set("Idempotency-Key", key);
  return headers;
}

/** @param {Response} response */
function setClockBy(response) {
  // The header counts whole seconds, so only a larger difference means anything.
  const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  clockSkew = Math.abs(skew) > 2000 ? skew : 0;
}

export function unreachable() {
  const detail = _("The server cannot be reached. Check your connection and try again.");
  return new Problem({ status: 0, code: "unreachable", detail });
}
