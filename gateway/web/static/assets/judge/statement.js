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
 * @property {string} [statement]
 * @property {Sample[]} [samples]
 * @property {number} [timeLimitMs]
 * @property {number} [memoryLimitMib]
 */

/** The problem and language that were last asked for, so that a late answer is dropped. */
let wanted = '';

/**
 * @param {HTMLElement} card
 * @param {import('./subject.js').Subject} subject
 * @param {(samples: Sample[]) => void} offer takes the samples, and none until they are known
 */
export async function showStatement(card, subject, offer) {
  const key = `${subject.key} ${locale()}`;
  if (wanted === key) return;
  wanted = key;
  offer([]);
  const name = subject.builtIn ? t(subject.builtIn.name) : subject.id;
  if (!subject.builtIn) fill(card, name, {}, ''); // The judge may be slow, and the last problem must not stand in.
  try {
    const description = await describe(subject);
    if (wanted !== key) return;
    const { id = subject.id, timeLimitMs = 0, memoryLimitMib = 0 } = description;
    fill(card, name, description, t('limits', timeLimitMs / 1000, memoryLimitMib));
    offer(description.samples ?? []);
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
function fill(card, name, { title, link = '', statement = '', samples = [] }, note) {
  find(card, 'h2', HTMLElement).textContent = title || name;
  find(card, '.limits', HTMLElement).textContent = note;
  // Any other scheme could run a script. The text is the address itself, so the reader sees where it leads.
  const href = /^https?:\/\//i.test(link) ? link : '';
  Object.assign(find(card, '.link', HTMLAnchorElement), { href, textContent: href, hidden: !href });
  find(card, 'summary', HTMLElement).textContent = t(statement ? 'statementAndSamples' : 'samples');
  find(card, 'details', HTMLElement).hidden = !statement && samples.length === 0;
  find(card, '.text', HTMLElement).replaceChildren(...blocks(statement), ...samples.map(sample));
}

/** @param {string} markdown Its paragraphs, headings, lists and code are set apart. The rest is shown as written. */
function blocks(markdown) {
  return markdown.split(/^```.*\n?/m).flatMap((piece, i) => {
    if (i % 2) return [make('pre', '', piece)];
    // A heading needs no empty line after it.
    const parts = piece.replace(/^#+ .*/gm, '\n$&\n').split(/\n\s*\n/);
    return parts.map(part => part.trim()).filter(Boolean).map(block);
  });
}

/** @param {string} markdown a paragraph, a heading or a list */
function block(markdown) {
  if (/^#+ /.test(markdown)) return make('h3', '', markdown.replace(/^#+ /, ''));
  if (markdown.startsWith('- ')) return make('ul', '', ...markdown.split(/^- /m).slice(1).map(item => make('li', '', ...inline(item))));
  return make('p', '', ...inline(markdown));
}

/** @param {string} markdown */
const inline = markdown => markdown.split('`').map((piece, i) => i % 2 ? make('code', '', piece) : piece);

/**
 * @param {Sample} each
 * @param {number} index
 */
function sample({ input, output }, index) {
  /** @type {(key: string, text: string) => HTMLElement} */
  const part = (key, text) => make('div', '', make('h3', '', t(key, index + 1)), make('pre', '', text));
  return make('div', 'pair', part('sampleInput', input), part('sampleOutput', output));
}
