// The player of a trace. It knows nothing of the problems, so it serves every method.

import { call, Failure } from '../page/api.js';
import { find, lightLine, listLines, make, roomFor } from '../page/dom.js';
import { locale } from '../page/language.js';
import { createPicture } from '../drawing/picture.js';
import { createFilm } from './film.js';

/** @typedef {{name: string, value: string}} Value */
/** @typedef {{line: number, note: string, values: Value[], picture?: import('../drawing/picture.js').Picture}} Step */

/**
 * @param {HTMLElement} root
 * @param {{interval: () => string, render: () => void}} tab
 */
export function createPlayer(root, tab) {
  const listing = find(root, '.program', HTMLElement), picture = createPicture(find(root, '.picture', HTMLElement));
  const film = createFilm(tab);
  /** @type {Step[]} */
  let steps = [];
  /** @type {Failure | null} */
  let refusal = null;

  function clear() {
    film.clear();
    [steps, refusal] = [[], null];
  }

  return {
    film,
    pause: film.pause,
    clear,
    hasSteps: () => steps.length > 0,
    refusal: () => refusal,
    toEnd: () => film.seek(steps.length - 1),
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
        [steps, refusal] = [trace.steps, null];
        listing.replaceChildren(...listLines(trace.program.trimEnd().split('\n')));
        picture.prepare(steps.flatMap(step => step.picture ?? []));
        film.load(steps.length, input);
      } catch (error) {
        if (!(error instanceof Failure && error.isAboutInput)) throw error;
        clear();
        refusal = error;
      }
    },
    render() {
      const { line, note, values, picture: parts } = steps[film.state().position];
      const sentence = find(root, '.note', HTMLElement);
      if (sentence.textContent !== note) sentence.textContent = note; // Otherwise it is read out again at every resize.
      find(root, '.values', HTMLElement).replaceChildren(...values.map(showValue));
      if (parts) picture.draw(parts);
      listing.style.maxHeight = `${roomFor(listing)}px`;
      lightLine(listing, line);
    },
  };
}

/** @param {Value} variable */
const showValue = ({ name, value }) => make('code', '', `${name} = `, make('strong', '', value));
