/** What `trisolver open` put in the address: a token and the system's language. It is taken out at once. */
export const handedOver = new URLSearchParams(/^#(\w+=\w+&)?token=/.test(location.hash) ? location.hash.slice(1) : '');
if (handedOver.has('token')) history.replaceState(null, '', location.pathname);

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

/** @param {'localStorage' | 'sessionStorage'} store */
export function namesIn(store) {
  try {
    return Object.keys(window[store]).map(name => name.replace(/^trisolver\./, ''));
  } catch (_) {
    return [];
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

if (handedOver.has('token')) remember('sessionStorage', 'startedByOpen', 'yes');
/** Whether `trisolver open` opened this tab, so that the judge is on the reader's own machine. It outlives a reload. */
export const startedByOpen = handedOver.has('token') || recall('sessionStorage', 'startedByOpen') !== '';
