import { strings } from './strings.js';
import { handedOver, recall, remember } from './storage.js';

const preferred = navigator.languages.map(tag => tag.slice(0, 2)).find(code => code === 'ko' || code === 'en');
if (handedOver.get('locale') === 'ko') remember('sessionStorage', 'language', 'ko');
let korean = (recall('localStorage', 'language') || recall('sessionStorage', 'language') || preferred) === 'ko';

export const locale = () => korean ? 'ko' : 'en';

export function switchLanguage() {
  korean = !korean;
  remember('localStorage', 'language', korean ? 'ko' : 'en');
}

/**
 * Returns a text in the current language.
 * @param {string} key
 * @param {...(string | number | bigint)} values
 */
export function t(key, ...values) {
  return strings[key][korean ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** Fills in the page's fixed texts. */
export function translate() {
  document.documentElement.lang = locale();
  for (const element of document.querySelectorAll('[data-text], [data-label]')) {
    const { text, label, placeholder } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = t(text);
    if (label) element.setAttribute('aria-label', t(label));
    if (label && element instanceof HTMLButtonElement) element.title = t(label);
    if (placeholder) element.setAttribute('placeholder', t(placeholder));
  }
}
