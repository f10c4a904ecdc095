// Makes a text box fit for code: line numbers, a marked line, and keys that indent.

import { find, make } from '../page/dom.js';

const SPACES = '    ';

/** @param {HTMLElement} root with a text box, and a gutter behind it */
export function createCodeEditor(root) {
  const box = find(root, 'textarea', HTMLTextAreaElement);
  const gutter = find(root, '.gutter', HTMLElement);
  /** Whether the last key was Escape, after which Tab moves the focus as it does elsewhere. */
  let isLeaving = false;

  /** @param {number} offset */
  const startOfLine = offset => box.value.slice(0, offset).lastIndexOf('\n') + 1;

  /**
   * Replaces the selection. Any other way to change the text would empty the browser's history of undoing.
   * @param {string} text
   */
  const type = text => document.execCommand(text ? 'insertText' : 'delete', false, text);

  function breakLine() {
    const before = box.value.slice(startOfLine(box.selectionStart), box.selectionStart);
    type(`\n${before.replace(/[^ \t].*/s, '')}`);
  }

  /** @param {boolean} outwards */
  function indent(outwards) {
    const { value, selectionStart: start, selectionEnd: end } = box;
    // Python refuses a mixture of tabs and spaces.
    const unit = /^\t/m.test(value) ? '\t' : SPACES;
    if (start === end && !outwards) return type(unit);

    // A selection that ends at the start of a line does not include that line.
    const last = end > start && value[end - 1] === '\n' ? end - 1 : end;
    const from = startOfLine(start);
    const to = `${value}\n`.indexOf('\n', last);
    const lines = value.slice(from, to);
    const moved = outwards ? lines.replace(/^(\t| {1,4})/gm, '') : lines.replace(/^(?=.)/gm, unit);
    if (moved === lines) return;
    box.setSelectionRange(from, to);
    type(moved);
    const newEnd = Math.max(end + moved.length - lines.length, from);
    box.setSelectionRange(start === end ? newEnd : from, newEnd);
  }

  box.addEventListener('keydown', event => {
    // While a Korean syllable is being composed, these keys belong to the input method.
    if (event.isComposing || event.key === 'Shift') return;
    const wasLeaving = isLeaving;
    isLeaving = event.key === 'Escape';
    // Only a second Escape may cancel a judging, or nobody could leave the box during one.
    if (isLeaving && !wasLeaving) event.stopPropagation();
    if (event.key !== 'Tab' || wasLeaving || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    indent(event.shiftKey);
  });
  // Unlike the key, this event also comes from a phone's keyboard and from an input method.
  box.addEventListener('beforeinput', event => {
    if (event.inputType !== 'insertLineBreak') return;
    event.preventDefault();
    breakLine();
  });
  box.addEventListener('blur', () => { isLeaving = false; });
  box.addEventListener('scroll', () => { gutter.scrollTop = box.scrollTop; });

  /** @param {number} line from 1 */
  function scrollTo(line) {
    const top = (line - 1) * parseFloat(getComputedStyle(box).lineHeight);
    const isInSight = top >= box.scrollTop && top < box.scrollTop + box.clientHeight * 0.9;
    if (!isInSight) box.scrollTop = top - box.clientHeight / 3;
  }

  return {
    scrollTo,
    /** @param {number} marked a line from 1, or 0 for none */
    render(marked) {
      const count = box.value.split('\n').length;
      const digits = Math.max(`${count}`.length, 2);
      const numbers = Array.from({ length: count }, (_, i) => `${`${i + 1}`.padStart(digits)}\n`);
      const upToMark = marked ? [numbers.slice(0, marked - 1).join(''), make('mark', '', numbers[marked - 1])] : [];
      gutter.replaceChildren(...upToMark, numbers.slice(marked).join(''));
      gutter.scrollTop = box.scrollTop;
      root.style.setProperty('--digits', `${digits}ch`);
    },
    /** @param {number} line from 1 */
    goTo(line) {
      const lines = box.value.split('\n');
      const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      // The line is not selected, since the next key would then replace it.
      const caret = start + (lines[line - 1] ?? '').search(/\S|$/);
      box.setSelectionRange(caret, caret);
      box.focus();
      scrollTo(line);
    },
  };
}
