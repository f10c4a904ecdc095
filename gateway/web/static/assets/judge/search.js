// The search among the judge's problems. Its results are in sight while the focus is in it.

import { get } from '../page/api.js';
import { find, make, onClick } from '../page/dom.js';
import { locale, t } from '../page/language.js';
import { startedByOpen } from '../page/storage.js';

/** @typedef {{id: string, title: string}} Summary */

const PAGE_SIZE = 20;
const TYPING_PAUSE_MS = 120;

/**
 * @param {Record<string, string>} request
 * @returns {Promise<{problems: Summary[], nextPageToken: string} | null>} null if the judge did not answer
 */
function listProblems(request) {
  return get(`judge/problems?${new URLSearchParams({ ...request, locale: locale() })}`).catch(() => null);
}

/**
 * Shows the search, if the judge has any problem that the tabs do not. Otherwise it tells its owner how to get some.
 * @param {string[]} builtInIds
 * @param {(id: string) => void} open
 */
export async function offerSearch(builtInIds, open) {
  const page = await listProblems({ pageSize: `${builtInIds.length + 1}` });
  if (page?.problems.some(({ id }) => !builtInIds.includes(id))) showSearch(open);
  else find(document, '#get-problems', HTMLElement).hidden = !(page && startedByOpen);
}

/** @param {(id: string) => void} open */
function showSearch(open) {
  const root = find(document, '#search', HTMLFormElement);
  const field = find(root, 'input', HTMLInputElement);
  const panel = find(root, '.found', HTMLElement);
  const list = find(panel, 'ul', HTMLElement);
  const status = find(panel, '[role=status]', HTMLElement);
  let nextPageToken = '';
  let timer = 0;
  /** Counts the searches, so that a late answer cannot replace a newer one. */
  let latest = 0;

  /** Shows the first page, or adds a later one. It returns the first new result, if there is one. */
  async function search(pageToken = '') {
    clearTimeout(timer);
    const mine = ++latest;
    const page = await listProblems({ query: field.value.trim(), pageSize: `${PAGE_SIZE}`, pageToken });
    if (mine !== latest) return undefined;
    const buttons = page?.problems.map(result) ?? [];
    if (!pageToken) list.replaceChildren();
    list.append(...buttons.map(button => make('li', '', button)));
    if (pageToken) buttons[0]?.focus(); // If the button for more hid with the focus, the results would close.
    nextPageToken = page?.nextPageToken ?? pageToken;
    more.hidden = nextPageToken === '';
    const count = list.children.length;
    status.textContent = page ? t(count ? 'problemsShown' : 'noneFound', count) : t('judgeDown');
    panel.hidden = false;
    return buttons[0];
  }

  /** @param {Summary} problem */
  function result({ id, title }) {
    const button = make('button', 'quiet', make('span', 'hint', id), ' ', title);
    button.setAttribute('type', 'button');
    button.addEventListener('click', () => open(id));
    return button;
  }

  const more = onClick(panel, '.more', () => search(nextPageToken));
  root.addEventListener('focusin', ({ relatedTarget }) => {
    const cameFromInside = relatedTarget instanceof Node && root.contains(relatedTarget);
    if (!cameFromInside && document.activeElement === field) search();
  });
  field.addEventListener('input', () => {
    more.hidden = true; // Its token belongs to the last query.
    clearTimeout(timer);
    timer = window.setTimeout(search, TYPING_PAUSE_MS);
  });
  // Enter may come before the results of what was typed, so it asks again.
  root.addEventListener('submit', async event => {
    event.preventDefault();
    (await search())?.click();
  });
  root.addEventListener('keydown', event => {
    const stops = [field, ...panel.querySelectorAll('button')].filter(stop => !stop.hidden);
    const at = stops.findIndex(stop => stop === event.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Escape: 0 }[event.key];
    // While a Korean letter is being composed, these keys belong to the input method.
    if (next === undefined || event.isComposing) return;
    event.preventDefault();
    panel.hidden = event.key === 'Escape' && at === 0;
    stops[next]?.focus();
  });
  // Safari gives no focus to a clicked button, so the results would vanish before the click.
  panel.addEventListener('mousedown', event => event.preventDefault());
  root.hidden = false;
}
