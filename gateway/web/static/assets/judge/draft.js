// The source that a student is working on, and its language: typed or opened from a file, and kept for each problem.

import { find, onClick } from '../page/dom.js';
import { t } from '../page/language.js';
import { recall, remember } from '../page/storage.js';
import { replacedCode } from './replaced.js';
import { decode, guessLanguage, LANGUAGES } from './source.js';

const MOST_SOURCE_BYTES = 256 * 1024;

/**
 * @param {HTMLElement} form
 * @param {() => void} changed
 */
export function createDraft(form, changed) {
  const source = find(form, '.source', HTMLTextAreaElement);
  const language = find(form, '.language', HTMLSelectElement);
  const files = find(form, '[type=file]', HTMLInputElement);
  let key = '', refusedFile = '', languageWasChosen = false;
  let replaced = replacedCode(key);

  const draft = () => ({ text: source.value, language: languageWasChosen ? language.value : '' });

  /** @param {string} text */
  function setSource(text, fileName = '') {
    if (source.value !== text) source.value = text;
    languageWasChosen = languageWasChosen && text !== '' && fileName === '';
    if (!languageWasChosen) language.value = guessLanguage(text, fileName);
    languageWasChosen = languageWasChosen || fileName !== '';
    refusedFile = '';
    remember('localStorage', `source.${key}`, text);
    remember('localStorage', `language.${key}`, draft().language);
    find(form, '.replaced', HTMLElement).hidden = replaced.isEmpty();
    changed();
  }

  /** @param {import('./replaced.js').Draft} saved */
  function restore(saved) {
    [languageWasChosen, language.value] = [saved.language !== '', saved.language];
    setSource(saved.text);
  }

  /** @param {File} [file] */
  async function load(file) {
    if (!file) return;
    // UTF-16 takes twice the room.
    const text = file.size > 2 * MOST_SOURCE_BYTES ? null : decode(new Uint8Array(await file.arrayBuffer()));
    if (text === null || text.includes('\0')) {
      refusedFile = file.name;
      return changed();
    }
    replaced.keep(draft());
    setSource(text, file.name);
  }

  language.append(...Object.entries(LANGUAGES).map(([name, title]) => new Option(title, name)));
  language.addEventListener('change', () => {
    languageWasChosen = true;
    setSource(source.value);
  });
  source.addEventListener('input', () => {
    replaced.edited();
    setSource(source.value);
  });
  onClick(form, '.undo', () => {
    restore(replaced.swap(draft()));
    source.focus();
  });
  onClick(form, '.pick', () => files.click());
  files.addEventListener('change', () => load(files.files?.[0]).then(() => { files.value = ''; }));
  // A file that is dropped anywhere else would replace the page.
  for (const type of /** @type {const} */ (['dragover', 'drop'])) {
    window.addEventListener(type, event => {
      if (form.closest('[hidden]') || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') load(event.dataTransfer.files[0]);
    });
  }

  return {
    get: () => ({ source: source.value, language: language.value }),
    trouble: () => refusedFile && t('notSource', refusedFile),
    /** @param {string} problemKey under which the browser keeps the source */
    open(problemKey) {
      key = problemKey;
      replaced = replacedCode(key);
      restore({ text: recall('localStorage', `source.${key}`), language: recall('localStorage', `language.${key}`) });
    },
  };
}
