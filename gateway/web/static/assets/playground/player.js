// The player of a trace. It knows nothing of the problems, so it serves every method, and a student's program.

import { call, Failure } from '../page/api.js';
import { find, listLines, make, roomFor } from '../page/dom.js';
import { locale, t } from '../page/language.js';
import { createPicture } from '../drawing/picture.js';
import { roleName } from '../drawing/scene.js';

/** @typedef {{cells: import('../drawing/picture.js').Item[]}} Row */
/** @typedef {{name: string, value: string, changed: boolean, rows: Row[]}} Value */
/** @typedef {{line: number, note: string, values: Value[], picture?: import('../drawing/picture.js').Picture}} Step */

/** A step has a sentence to read, so it stays longer than one of Bomberman's seconds. */
const MILLISECONDS_PER_STEP = 1500;

/**
 * @param {HTMLElement} root
 * @param {{interval: () => string, render: () => void}} tab
 */
export function createPlayer(root, tab) {
  const listing = find(root, '.program', HTMLElement), picture = createPicture(find(root, '.picture', HTMLElement));
  /** @type {Step[]} */
  let steps = [];
  /** @type {Failure | null} */
  let refusal = null;
  let position = 0, playing = false, timer = 0, traced = '';

  /**
   * Keys may come before the trace does. The position then waits, and is brought into range later.
   * @param {number} wanted
   * @param {boolean} play
   */
  function go(wanted, play) {
    clearTimeout(timer);
    const last = steps.length ? steps.length - 1 : Infinity;
    position = Math.max(0, Math.min(wanted, last));
    playing = play && position < last;
    const delay = parseFloat(tab.interval()) * MILLISECONDS_PER_STEP;
    if (playing && steps.length) timer = window.setTimeout(() => go(position + 1, true), delay);
    tab.render();
  }

  function pause() {
    clearTimeout(timer);
    playing = false;
  }

  function clear() {
    pause();
    [steps, refusal, position, traced] = [[], null, 0, ''];
  }

  /**
   * @param {string} program
   * @param {Step[]} itsSteps
   * @param {string} key of the case. The same case in another language keeps its position.
   */
  function show(program, itsSteps, key) {
    if (traced && traced !== key) clear();
    [steps, refusal, traced] = [itsSteps, null, key];
    listing.replaceChildren(...listLines(program.trimEnd().split('\n')));
    picture.prepare(steps.flatMap(step => step.picture ?? []));
    go(position, playing);
  }

  /** @param {number} line from 1 */
  function light(line) {
    listing.style.maxHeight = `${roomFor(listing)}px`;
    Array.from(listing.children).forEach((row, i) => row.classList.toggle('lit', i + 1 === line));
    // Only the listing scrolls, as scrollIntoView would move the page too.
    const lit = listing.children[line - 1];
    if (!(lit instanceof HTMLElement)) return;
    const top = lit.offsetTop - listing.scrollTop;
    if (top < 0 || top + lit.offsetHeight > listing.clientHeight) listing.scrollTop = lit.offsetTop - listing.clientHeight / 2;
  }

  /** @type {import('./transport.js').Film} */
  const film = {
    toggle: () => go(!playing && position === steps.length - 1 ? 0 : position, !playing),
    step: by => go(position + by, false),
    seek: wanted => go(wanted, false),
    retime: () => go(position, playing),
    state: () => ({
      playing,
      position,
      last: Math.max(steps.length - 1, 0),
      label: steps.length ? t('stepOf', position + 1, steps.length) : '',
    }),
  };

  return {
    film,
    pause,
    clear,
    show,
    hasSteps: () => steps.length > 0,
    refusal: () => refusal,
    toEnd: () => go(steps.length - 1, false),
    /**
     * Fetches a method's trace.
     * @param {string} problem
     * @param {string} method
     * @param {string} input
     * @param {AbortSignal} signal
     */
    async load(problem, method, input, signal) {
      try {
        const trace = await call(`${problem}/trace`, { input, method, locale: locale() }, signal);
        show(trace.program, trace.steps, input);
      } catch (error) {
        if (!(error instanceof Failure && error.isAboutInput)) throw error;
        clear();
        refusal = error;
      }
    },
    render() {
      const { line, note, values, picture: parts } = steps[position];
      const sentence = find(root, '.note', HTMLElement);
      if (sentence.textContent !== note) sentence.textContent = note; // Otherwise it is read out again at every resize.
      find(root, '.values', HTMLElement).replaceChildren(...values.map(showValue));
      if (parts) picture.draw(parts);
      light(line);
    },
  };
}

/** @param {Value} variable */
function showValue({ name, value, changed, rows }) {
  const shown = rows.length ? make('table', '', ...rows.map(showRow)) : make('strong', '', value);
  return make('code', changed ? 'changed' : '', `${name} = `, shown);
}

/** @param {Row} row */
const showRow = ({ cells }) => make('tr', '', ...cells.map(({ text, role }) => make('td', roleName(role), text)));
