// Keeps the typed code that opening a file replaces, for each problem, so that it can be brought back.

import { recall, remember } from '../page/storage.js';

/** @typedef {{text: string, language: string}} Draft Its language is empty unless it was chosen. */

/** The browser's storage is small, and the sources themselves must always fit. */
const MOST_DRAFTS = 10;

/** @param {string} key of the problem */
export function replacedCode(key) {
  /**
   * The newest draft is first. A file that was not edited is still on the disk, so it is not kept.
   * Otherwise a student who opens a file after each edit elsewhere would soon push out what was typed here.
   * @type {{drafts: Draft[], showsFile: boolean}}
   */
  const state = JSON.parse(recall('localStorage', `replaced.${key}`) || '{"drafts": [], "showsFile": false}');
  const save = () => remember('localStorage', `replaced.${key}`, JSON.stringify(state));
  /** @param {Draft} shown */
  const ifTyped = shown => state.showsFile || shown.text.trim() === '' ? [] : [shown];

  return {
    isEmpty: () => state.drafts.length === 0,
    edited() {
      if (!state.showsFile) return;
      state.showsFile = false;
      save();
    },
    /** @param {Draft} shown what a file is about to replace */
    keep(shown) {
      state.drafts = [...ifTyped(shown), ...state.drafts].slice(0, MOST_DRAFTS);
      state.showsFile = true;
      save();
    },
    /**
     * Returns the newest draft. What it replaces goes last, so undoing loses nothing and reaches each draft in turn.
     * @param {Draft} shown
     */
    swap(shown) {
      const [newest, ...older] = state.drafts;
      state.drafts = [...older, ...ifTyped(shown)];
      state.showsFile = false;
      save();
      return newest;
    },
  };
}
