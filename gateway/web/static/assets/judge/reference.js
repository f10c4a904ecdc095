// The accepted solution that a student pastes for a problem with no reference. It is kept for each problem.

import { find } from '../page/dom.js';
import { recall, remember } from '../page/storage.js';
import { guessLanguage, LANGUAGES } from './source.js';

/**
 * @param {HTMLElement} root
 * @param {() => void} changed
 */
export function createReference(root, changed) {
  const source = find(root, 'textarea', HTMLTextAreaElement);
  const language = find(root, 'select', HTMLSelectElement);
  let key = '';

  function render() {
    language.value = recall('localStorage', `reference-language.${key}`) || guessLanguage(source.value, '');
    const isGiven = source.value.trim() !== '';
    find(root, '.lacking', HTMLElement).hidden = isGiven;
    find(root, '.given', HTMLElement).hidden = !isGiven;
  }

  language.append(...Object.entries(LANGUAGES).map(([name, title]) => new Option(title, name)));
  language.addEventListener('change', () => {
    remember('localStorage', `reference-language.${key}`, language.value);
    changed();
  });
  source.addEventListener('input', event => {
    remember('localStorage', `reference.${key}`, source.value);
    // What is pasted is most often another program.
    const isPasted = event instanceof InputEvent && event.inputType === 'insertFromPaste';
    if (isPasted) remember('localStorage', `reference-language.${key}`, '');
    render();
    changed();
  });

  return {
    get: () => root.hidden || !source.value.trim() ? undefined : { language: language.value, source: source.value },
    /**
     * @param {string} problemKey under which the browser keeps it
     * @param {boolean} isNeeded
     */
    open(problemKey, isNeeded) {
      key = problemKey;
      root.hidden = !isNeeded;
      source.value = recall('localStorage', `reference.${key}`);
      find(root, 'details', HTMLDetailsElement).open = source.value === '';
      render();
    },
  };
}
