// Plays the steps of the student's own program, in the playground's player.

import { find, onClick, stamp } from '../page/dom.js';
import { t } from '../page/language.js';
import { isFullScreen, setFullScreen } from '../playground/fullscreen.js';
import { createPlayer } from '../playground/player.js';
import { createTransport } from '../playground/transport.js';

/** @param {HTMLElement} root */
export function createStepper(root) {
  const stage = find(root, '.stage', HTMLElement);
  const cut = find(stage, '.cut', HTMLElement);
  stage.prepend(stamp('controls'));
  find(stage, '.methods', HTMLElement).remove();
  const playerRoot = stage.appendChild(stamp('player'));
  playerRoot.hidden = false;
  /** @type {() => import('../playground/transport.js').Film} */
  const film = () => player.film;
  const transport = createTransport(stage, film, film);
  const player = createPlayer(playerRoot, { interval: transport.interval, render });
  const fullScreen = onClick(stage, '.full-screen', () => setFullScreen(!isFullScreen()));

  function render() {
    if (!player.hasSteps()) return;
    fullScreen.textContent = t(isFullScreen() ? 'leaveFullScreen' : 'fullScreen');
    transport.render();
    player.render();
  }

  return {
    render,
    pause: player.pause,
    transport: () => player.hasSteps() ? transport : null,
    /** @param {import('./job.js').Result | null} result */
    show(result) {
      root.hidden = !result?.report.steps.length;
      if (!result || root.hidden) return player.clear();
      const { report: { steps, stepsCut }, request: { source, input } } = result;
      cut.hidden = !stepsCut;
      cut.textContent = t('stepsCut', steps.length);
      player.show(source, steps, JSON.stringify([source, input]));
    },
  };
}
