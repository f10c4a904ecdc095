// The keys that drive the open tab. They need no focus, so a presenter's remote works as soon as the page loads.

import { isFullScreen, setFullScreen } from './fullscreen.js';

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowDown: 1, ArrowLeft: -1, PageUp: -1, ArrowUp: -1 };

/**
 * Says whether the focused element has its own use for a key.
 * @param {Element} focused
 * @param {string} key
 */
function isTaken(focused, key) {
  if (focused.closest('#token')) return true;
  if (focused.matches('.speed, [type=range]')) return key.startsWith('Arrow') || (key === ' ' && focused.matches('.speed'));
  if (focused.matches('textarea, input, select')) return true;
  if (focused.matches('pre')) return key.startsWith('Arrow');
  return key === ' ' && focused.matches('button, summary');
}

/** @param {() => {toggle: () => void, step: (by: number) => void} | null} current returns the open playground's transport, if any */
export function listenForKeys(current) {
  document.addEventListener('keydown', event => {
    const { key, target } = event, transport = current();
    if (!transport || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target instanceof Element && isTaken(target, key)) return;
    // Up and down are left to scroll the page, since Space and Page Down no longer do.
    if ((key === 'ArrowUp' || key === 'ArrowDown') && !isFullScreen()) return;

    if (key === ' ') transport.toggle();
    else if (STEPS[key]) transport.step(STEPS[key]);
    else if (document.querySelector('dialog[open]')) return; // That fills the window already.
    else if (event.code === 'KeyF') setFullScreen(!isFullScreen()); // The code is the same on a Korean keyboard.
    else if (key === 'Escape' && isFullScreen()) setFullScreen(false);
    else return;
    event.preventDefault();
  });

  // A button that kept the focus after a click would take Space, and a tab would take the arrows.
  document.addEventListener('click', ({ detail, target }) => {
    const byPointer = detail > 0;
    if (byPointer && target instanceof Element) target.closest('button')?.blur();
  });
}
