import { find, markColumn } from '../page/dom.js';
import { t } from '../page/language.js';

/** A text box with more than this would freeze the page, so it shows only the start. */
const LARGE = 60000;

/**
 * Makes the input box, which holds a text of any size and shows errors in it.
 * @param {HTMLElement} tools
 * @param {() => void} typed called when the user changes the text
 */
export function createEditor(tools, typed) {
  const box = find(tools, '.input', HTMLTextAreaElement), note = find(tools, '.large', HTMLElement);
  const notice = find(tools, '.input-error', HTMLElement);
  let text = '';

  /** @param {string} value */
  function set(value) {
    text = value;
    box.readOnly = text.length > LARGE;
    const shown = box.readOnly ? `${text.slice(0, 2000)}…` : text;
    if (box.value !== shown) box.value = shown;
  }

  box.addEventListener('input', () => {
    set(box.value);
    typed();
  });
  box.addEventListener('paste', event => {
    const pasted = event.clipboardData ? event.clipboardData.getData('text') : '';
    if (!box.readOnly && pasted.length <= LARGE) return;
    event.preventDefault();
    set(pasted);
    typed();
  });

  return {
    set,
    get: () => text,
    /** @param {import('../page/api.js').Failure | null} error */
    render(error) {
      note.hidden = !box.readOnly;
      if (box.readOnly) note.textContent = t('large', text.trimEnd().split(/\r\n?|\n/).length);
      notice.hidden = !error;
      box.setAttribute('aria-invalid', `${error !== null}`);
      if (!error) return;
      const { line, column, description } = error, excerpt = find(notice, 'pre', HTMLElement);
      const source = line ? text.split(/\r\n?|\n/, line)[line - 1] : '';
      const atLine = line ? t('atLine', line, description) : description;
      const english = column ? t('atColumn', line, column, description) : atLine;
      find(notice, 'p', HTMLElement).textContent = error.localized || english;
      excerpt.hidden = !source;
      excerpt.replaceChildren(`${line} │ `, ...markColumn(source || '', column));
    },
  };
}
