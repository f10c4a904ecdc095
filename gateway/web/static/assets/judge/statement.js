// Shows a problem's title, link, limits, statement and samples. A folder's are a stranger's text, and stay text.

import { Failure, get } from '../page/api.js';
import { find, make } from '../page/dom.js';
import { locale, t } from '../page/language.js';
import { linkTo } from './subject.js';

/** @typedef {{input: string, output: string}} Sample */
/**
 * @typedef {object} Description
 * @property {string} [id]
 * @property {string} [title]
 * @property {string} [link]
 * @property {string} [statementHtml]
 * @property {boolean} [needsReference]
 * @property {Sample[]} [samples]
 * @property {number} [timeLimitMs]
 * @property {number} [memoryLimitMib]
 */

/** The problem and language that were last asked for, so that a late answer is dropped. */
let wanted = '';

/**
 * @param {HTMLElement} card
 * @param {import('./subject.js').Subject} subject
 * @param {(description: Description) => void} described is given an empty one first
 */
export async function showStatement(card, subject, described) {
  const key = `${subject.key} ${locale()}`;
  if (wanted === key) return;
  wanted = key;
  described({});
  const name = subject.builtIn ? t(subject.builtIn.name) : subject.id;
  if (!subject.builtIn) fill(card, name, {}, ''); // The judge may be slow, and the last problem must not stand in.
  try {
    const description = await describe(subject);
    if (wanted !== key) return;
    const { id = subject.id, timeLimitMs = 0, memoryLimitMib = 0 } = description;
    fill(card, name, description, t('limits', timeLimitMs / 1000, memoryLimitMib));
    described(description);
    // A link may have only the end of an id, but a source is kept under the whole.
    if (id !== subject.id && location.hash === subject.fragment) location.replace(linkTo(id));
  } catch (error) {
    if (wanted !== key) return;
    wanted = ''; // The next rendering asks again.
    fill(card, name, {}, explain(error));
  }
}

/**
 * A built-in problem is described by its own service, so that it needs no judge.
 * @param {import('./subject.js').Subject} subject
 * @returns {Promise<Description>}
 */
async function describe({ id, builtIn }) {
  if (!builtIn) return get(`judge/problem?${new URLSearchParams({ id, locale: locale() })}`);
  /** @type {{variants: (Description & {number: number})[]}} */
  const { variants } = await get(`${builtIn.name}/describe?locale=${locale()}`);
  return variants.find(({ number }) => `${number}` === id) ?? Promise.reject(new Error(`there is no ${id}`));
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof Failure)) return t('noStatement');
  if (error.isAboutInput) return error.localized || error.description;
  return t(error.reason === 'NOT_FOUND' ? 'noSuchProblem' : 'noStatement');
}

/**
 * @param {HTMLElement} card
 * @param {string} name for a problem with no title
 * @param {Description} description
 * @param {string} note the limits, or why there are none
 */
function fill(card, name, { title, link = '', statementHtml: statement = '', samples = [] }, note) {
  find(card, 'h2', HTMLElement).textContent = title || name;
  find(card, '.limits', HTMLElement).textContent = note;
  // The text is the address itself, so the reader sees where it leads.
  const href = ifToWeb(link);
  Object.assign(find(card, '.link', HTMLAnchorElement), { href, textContent: href, hidden: !href });
  find(card, 'summary', HTMLElement).textContent = t(statement ? 'statementAndSamples' : 'samples');
  find(card, 'details', HTMLElement).hidden = !statement && samples.length === 0;
  const parsed = new DOMParser().parseFromString(statement, 'text/html').body;
  find(card, '.text', HTMLElement).replaceChildren(...safeCopies(parsed), ...samples.map(sample));
}

/** @param {string} address With any other scheme, it could run a script. */
const ifToWeb = address => /^https?:\/\//i.test(address) ? address : '';

const STATEMENT_TAGS = /^(p|h[1-6]|[uo]l|li|pre|code|em|strong|a|blockquote|[bh]r|table|thead|tbody|t[rhd])$/;

/**
 * Copies only what a statement can have. The judge sends nothing else, but it runs strangers' programs,
 * so the page does not rely on it.
 * @param {Element} parent
 * @returns {(Node | string)[]}
 */
function safeCopies(parent) {
  return [...parent.childNodes].map(node => {
    if (!(node instanceof Element && STATEMENT_TAGS.test(node.localName))) return node.textContent ?? '';
    // The page's own headings come above a statement's.
    const copy = make(node.localName.replace(/^h\d/, 'h3'), '', ...safeCopies(node));
    for (const { name, value } of node.attributes) {
      if (name === 'start' || name === 'align') copy.setAttribute(name, value);
      if (name === 'href' && ifToWeb(value)) Object.assign(copy, { href: value, target: '_blank', rel: 'noreferrer' });
    }
    return copy;
  });
}

/**
 * @param {Sample} each
 * @param {number} index
 */
function sample({ input, output }, index) {
  /** @type {(key: string, text: string) => HTMLElement} */
  const part = (key, text) => make('div', '', make('h3', '', t(key, index + 1)), make('pre', '', text));
  return make('div', 'pair', part('sampleInput', input), part('sampleOutput', output));
}
