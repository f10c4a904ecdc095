// A maximum HP to try in the dungeon.

import { find, onClick } from '../page/dom.js';
import { t } from '../page/language.js';

/** @typedef {import('./dungeon.js').Answer} Answer */

/**
 * Returns the walk of a hero with another maximum HP, whose critical room is where that hero dies.
 * The damage carried does not depend on the maximum, so every HP just moves by the same amount.
 * @param {Answer} answer
 * @param {bigint} maxHp
 * @returns {Answer}
 */
function walkWith(answer, maxHp) {
  const more = maxHp - BigInt(answer.maxHp), death = answer.steps.findIndex(({ hp }) => BigInt(hp) + more <= 0n);
  const steps = answer.steps.map((step, i) => ({ ...step, hp: death >= 0 && i >= death ? '0' : `${BigInt(step.hp) + more}` }));
  return { maxHp: `${maxHp}`, criticalRoom: death < 0 ? undefined : death, steps };
}

/**
 * @param {HTMLElement} root
 * @param {() => void} changed
 */
export function createTrial(root, changed) {
  const field = find(root, '.try-hp', HTMLInputElement), slider = find(root, '[type=range]', HTMLInputElement);
  /** @type {bigint | null} */
  let tried = null;

  /** @param {bigint | null} maxHp */
  function set(maxHp) {
    tried = maxHp;
    changed();
  }
  field.addEventListener('input', () => set(/^[1-9]\d{0,18}$/.test(field.value) ? BigInt(field.value) : null));
  field.addEventListener('blur', changed);
  slider.addEventListener('input', () => set(BigInt(slider.valueAsNumber)));
  const reset = onClick(root, 'button', () => set(null));

  return {
    forget() { tried = null; },
    /**
     * Shows how the trial ends, and returns the walk to draw.
     * @param {Answer} answer
     */
    render(answer) {
      root.hidden = !answer.steps.length;
      const walk = tried === null ? answer : walkWith(answer, tried), death = tried === null ? undefined : walk.criticalRoom;
      if (field !== document.activeElement) field.value = walk.maxHp;
      slider.max = `${2 * Number(answer.maxHp)}`;
      slider.value = walk.maxHp;
      reset.disabled = tried === null;
      const fate = find(root, '.fate', HTMLElement);
      fate.textContent = death === undefined ? t('survives', walk.maxHp) : t('dies', walk.maxHp, death + 1);
      fate.classList.toggle('dies', death !== undefined);
      return { walk, death };
    },
  };
}
