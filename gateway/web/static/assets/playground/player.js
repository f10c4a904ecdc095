// The player of a trace. It knows nothing of the problems, so it serves every method.

import { call, Failure } from './api.js';
import { find, listLines, make, roomFor } from './dom.js';
import { locale, t } from './language.js';
import { createPicture } from './picture.js';

/** @typedef {{line: number, note: string, values: {name: string, value: string}[], picture: import('./picture.js').Picture}} Step */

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

  /** @param {number} line from 1 */
  function light(line) {
    listing.style.maxHeight = `${roomFor(listing)}px`;
    Array.from(listing.children).forEach((row, i) => row.classList.toggle('lit', i + 1 === line));
    // Only the listing scrolls, as scrollIntoView would move the page too.
    const lit = find(listing, '.lit', HTMLElement), top = lit.offsetTop - listing.scrollTop;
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
    hasSteps: () => steps.length > 0,
    refusal: () => refusal,
    toEnd: () => go(steps.length - 1, false),
    /**
     * Fetches a trace. The same case in another language keeps its position.
     * @param {string} problem
     * @param {string} method
     * @param {string} input
     * @param {AbortSignal} signal
     */
    async load(problem, method, input, signal) {
      try {
        const trace = await call(`${problem}/trace`, { input, method, locale: locale() }, signal);
        if (traced && traced !== input) clear();
        [steps, refusal, traced] = [trace.steps, null, input];
        const lines = /** @type {string} */ (trace.program).trimEnd().split('\n');
        listing.replaceChildren(...listLines(lines));
        picture.prepare(steps.map(step => step.picture));
        go(position, playing);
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
      const shown = values.map(({ name, value }) => make('code', '', `${name} = `, make('strong', '', value)));
      find(root, '.values', HTMLElement).replaceChildren(...shown);
      picture.draw(parts);
      light(line);
    },
  };
}
