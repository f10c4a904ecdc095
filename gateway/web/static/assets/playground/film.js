// The position among some steps, and playing through them.

import { t } from '../page/language.js';

/** A step has something to read, so it stays longer than one of Bomberman's seconds. */
const MILLISECONDS_PER_STEP = 1500;

/** @param {{interval: () => string, render: () => void}} view */
export function createFilm(view) {
  let count = 0, position = 0, playing = false, timer = 0, loaded = '';

  /**
   * Keys may come before the steps do. The position then waits, and is brought into range later.
   * @param {number} wanted
   * @param {boolean} play
   */
  function go(wanted, play) {
    clearTimeout(timer);
    const last = count ? count - 1 : Infinity;
    position = Math.max(0, Math.min(wanted, last));
    playing = play && position < last;
    const delay = parseFloat(view.interval()) * MILLISECONDS_PER_STEP;
    if (playing && count) timer = window.setTimeout(() => go(position + 1, true), delay);
    view.render();
  }

  function pause() {
    clearTimeout(timer);
    playing = false;
  }

  function clear() {
    pause();
    [count, position, loaded] = [0, 0, ''];
  }

  return {
    pause,
    clear,
    /**
     * @param {number} steps how many there are
     * @param {string} key of the case. The same case in another language keeps its position.
     */
    load(steps, key) {
      if (loaded && loaded !== key) clear();
      [count, loaded] = [steps, key];
      go(position, playing);
    },
    toggle: () => go(!playing && position === count - 1 ? 0 : position, !playing),
    step: (/** @type {number} */ by) => go(position + by, false),
    seek: (/** @type {number} */ wanted) => go(wanted, false),
    retime: () => go(position, playing),
    state: () => ({
      playing,
      position,
      last: Math.max(count - 1, 0),
      label: count ? t('stepOf', position + 1, count) : '',
    }),
  };
}
