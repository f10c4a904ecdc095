// The public REST API. 64-bit numbers stay strings, as they come.

import { find } from './dom.js';
import { locale, t } from './language.js';
import { handedOver, recall, remember } from './storage.js';

/**
 * @typedef {object} Detail the fields of an ErrorInfo, a BadRequest or a LocalizedMessage
 * @property {string} [reason]
 * @property {Record<string, string>} [metadata]
 * @property {{field: string, description: string}[]} [fieldViolations]
 * @property {string} [locale]
 * @property {string} [message]
 */

/** A call that failed. Its reason is the API's, or OFFLINE. */
export class Failure extends Error {
  /** @param {{message?: string, details?: Detail[]}} status */
  constructor({ message = '', details = [] }) {
    super(message);
    const { reason = 'OFFLINE', metadata = {} } = details.find(detail => detail.reason) ?? {};
    this.reason = reason;
    this.isAboutInput = ['INVALID_INPUT', 'LIMIT_EXCEEDED', 'REQUEST_TOO_LARGE'].includes(reason);
    this.line = Number(metadata.line || 0);
    this.column = Number(metadata.column || 0);
    const [violation] = details.flatMap(detail => detail.fieldViolations ?? []);
    this.field = violation?.field;
    this.description = violation?.description ?? message;
    const localized = details.find(detail => detail.locale)?.message ?? '', fieldName = `${violation?.field}: `;
    /** The whole message in the page's language, if that is not English. The name of an API field means nothing to its reader. */
    this.localized = localized.startsWith(fieldName) ? localized.slice(fieldName.length) : localized;
  }
}

// `trisolver open` hands over its token in the address, where it must not stay.
if (handedOver.has('token')) remember('sessionStorage', 'token', handedOver.get('token') ?? '');
let token = handedOver.get('token') ?? recall('sessionStorage', 'token');
/** @type {Promise<boolean> | null} */
let asking = null;

export const hasToken = () => token !== '';

/** @param {string} route such as "dungeon/solve" */
export const urlOf = route => new URL(`v1/${route}`, document.baseURI).href;

/** Asks for a token, once however many calls wait for it, and says whether one was given. */
function askForToken() {
  asking = asking || new Promise(resolve => {
    const dialog = find(document, '#token', HTMLDialogElement), field = find(dialog, 'input', HTMLInputElement);
    find(dialog, '#token-why', HTMLElement).textContent = t(token ? 'tokenWrong' : 'tokenWhy');
    dialog.returnValue = field.value = '';
    dialog.addEventListener('close', () => {
      if (dialog.returnValue) remember('sessionStorage', 'token', token = field.value.trim());
      asking = null;
      resolve(dialog.returnValue !== '');
    }, { once: true });
    dialog.showModal();
  });
  return asking;
}

/**
 * @param {string} route
 * @param {string | undefined} body with none, the call is a GET
 * @param {AbortSignal} [signal]
 * @param {Record<string, string>} headers
 * @returns {Promise<Response>}
 */
async function send(route, body, signal, headers = {}) {
  headers['Accept-Language'] = locale();
  if (token) headers.Authorization = `Bearer ${token}`;
  const method = body === undefined ? 'GET' : 'POST';
  const response = await fetch(urlOf(route), { method, body, signal, headers }).catch(() => { throw new Failure({}); });
  if (response.ok) return response;
  if (response.status === 401 && await askForToken()) return send(route, body, signal, headers);
  throw new Failure(await response.json().catch(() => ({})));
}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function call(route, request, signal) {
  return (await send(route, JSON.stringify(request), signal)).json();
}

/** @param {string} route */
export async function get(route) {
  return (await send(route, undefined)).json();
}

/** Says whether the gateway has a judge behind it. */
export async function hasJudge() {
  return get('../healthz').then(({ judge }) => judge === true, () => false);
}

/**
 * @param {string} problem
 * @param {string} input
 * @param {AbortSignal} signal
 */
export async function solveText(problem, input, signal) {
  return (await send(`${problem}/text`, input, signal)).text();
}

/** @typedef {{second: string, phase: string, grid: string[], fuses: string[], bombCount: number}} Frame */

/**
 * Reads a stream's Server-Sent Events to their end. It uses fetch, since
 * EventSource can send neither a body nor a token.
 * @template Message
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(message: Message) => void} onMessage
 */
export async function stream(route, request, signal, onMessage) {
  const response = await send(route, JSON.stringify(request), signal, { Accept: 'text/event-stream' });
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader(), decoder = new TextDecoder();
  for (let pending = ''; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value || signal.aborted) throw new Failure({});
    const events = (pending + decoder.decode(value, { stream: true })).split('\n\n');
    pending = events.pop() || '';
    for (const event of events) {
      if (event.startsWith(':')) continue; // A comment only keeps the connection alive.
      const data = JSON.parse(event.slice(event.indexOf('data: ') + 'data: '.length));
      if (event.startsWith('event: end')) return;
      if (event.startsWith('event: failure')) throw new Failure(data);
      onMessage(data);
    }
  }
}
