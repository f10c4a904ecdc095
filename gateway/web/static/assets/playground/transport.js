import { find, onClick } from '../page/dom.js';
import { t } from '../page/language.js';

/**
 * @typedef {object} Film something that can be played: the steps of a trace, or Bomberman's seconds
 * @property {() => void} toggle plays or pauses
 * @property {(by: number) => void} step
 * @property {(position: number) => void} seek
 * @property {() => void} retime is called when the speed has changed
 * @property {() => {playing: boolean, position: number, last: number, label: string}} state
 */

/**
 * Makes the buttons and the slider that drive whichever film is showing.
 * @param {HTMLElement} stage
 * @param {() => Film | null} showing returns the film, if there is one
 * @param {() => Film} start returns the film, having first chosen one if there was none
 */
export function createTransport(stage, showing, start) {
  const scrub = find(stage, '.scrub', HTMLInputElement), speed = find(stage, '.speed', HTMLSelectElement);
  const toggle = () => start().toggle();
  /** @param {number} by */
  function step(by) {
    // With no film showing, a step forward opens the first method at its first step.
    if (showing()) start().step(by);
    else if (by > 0) start();
  }

  const play = onClick(stage, '.play', toggle);
  onClick(stage, '.back', () => step(-1));
  onClick(stage, '.step', () => step(1));
  scrub.addEventListener('input', () => start().seek(scrub.valueAsNumber));
  speed.addEventListener('change', () => showing()?.retime());

  return {
    toggle,
    step,
    /** Returns the time that one second of the puzzle takes, such as "0.25s". */
    interval: () => speed.value,
    render() {
      const { playing, position, last, label } = showing()?.state() ?? { playing: false, position: 0, last: 0, label: '' };
      play.textContent = t(playing ? 'pause' : 'play');
      scrub.disabled = last === 0;
      scrub.max = `${last}`;
      scrub.value = `${position}`;
      scrub.setAttribute('aria-valuetext', label);
      find(stage, '.position', HTMLElement).textContent = label;
    },
  };
}
