import { hasToken, urlOf } from '../page/api.js';
import { download, find, onClick } from '../page/dom.js';
import { t } from '../page/language.js';

const MOST_IN_LINK = 300000;
const MOST_IN_COMMAND = 3000;

/**
 * Makes the card that gives a case as a link, a command and a file.
 * @param {HTMLElement} tools
 * @param {string} problem
 * @param {() => string} method returns the method on show, if any
 */
export function createShare(tools, problem, method) {
  const command = find(tools, '.curl', HTMLElement), status = find(tools, '.copied', HTMLElement);
  let input = '', caseLink = '';
  const link = () => caseLink && (method() ? `${caseLink}&method=${method()}` : caseLink);

  /** @param {string} text */
  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = t('copied');
    } catch (_) { // there is no clipboard on a page served over plain HTTP
      prompt(t('copyThis'), text);
    }
  }

  onClick(tools, '.copy-curl', () => copy(command.textContent || ''));
  onClick(tools, '.copy-link', () => link() ? copy(new URL(link(), location.href).href) : (status.textContent = t('tooLargeToLink')));
  onClick(tools, '.download', () => download(input));

  return {
    /** The fragment that restores the case. */
    fragment: () => link() || `#${problem}`,
    /**
     * @param {string} text
     * @param {Record<string, string> | null} recipe how to generate text again, if that is where it came from
     * @param {object | null} request the typed form of text, if it is valid
     */
    update(text, recipe, request) {
      input = text;
      const fields = text.length <= MOST_IN_COMMAND || (!recipe && text.length <= MOST_IN_LINK) ? { input: text } : recipe;
      caseLink = fields ? `#${problem}?${new URLSearchParams(fields)}` : '';
      // A request holds only cells and numbers, so it has no quote that could end the shell's.
      const start = `curl${hasToken() ? ' -H "Authorization: Bearer $TRISOLVER_TOKEN"' : ''}`;
      command.textContent = request && text.length <= MOST_IN_COMMAND
        ? `${start} '${quotable(`${problem}/solve`)}' \\\n  -d '${JSON.stringify(request)}'`
        : `${start} '${quotable(`${problem}/text`)}' \\\n  --data-binary @input.txt`;
      status.textContent = '';
    },
  };
}

/** @param {string} route */
function quotable(route) {
  return urlOf(route).replace(/'/g, '%27');
}
