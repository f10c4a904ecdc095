// A browser that blocks storage throws on any use of it. The page then just forgets.

/**
 * @param {'localStorage' | 'sessionStorage'} store
 * @param {string} key
 */
export function recall(store, key) {
  try {
    return window[store].getItem(`trisolver.${key}`) || '';
  } catch (_) {
    return '';
  }
}

/**
 * @param {'localStorage' | 'sessionStorage'} store
 * @param {string} key
 * @param {string} value
 */
export function remember(store, key, value) {
  try {
    window[store].setItem(`trisolver.${key}`, value);
  } catch (_) {
    // See above.
  }
}
