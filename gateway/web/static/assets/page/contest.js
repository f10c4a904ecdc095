// Takes apart a contest input that the service has accepted. The service is the
// judge of what is valid, so this only has to drop what it passed over.

/** @typedef {{header: string[], lines: string[]}} Input */

/**
 * @param {string} text
 * @returns {Input}
 */
export function split(text) {
  const lines = text.split(/[\r\n]+/).map(line => line.replace(/^\s*(#|\/\/)/, '')).filter(line => /\S/.test(line));
  const top = lines.findIndex(line => /^\s*\d/.test(line)); // after any title
  return { header: numbers(lines[top]), lines: lines.slice(top + 1) };
}

/** @param {string} line */
export const numbers = line => Array.from(line.match(/\d+/g) || []);

/** @param {string} line */
export const cells = line => line.replace(/\s/g, '').toUpperCase().replace(/0/g, 'O');

/** @param {Input} input */
export const join = ({ header, lines }) => `${header.join(' ')}\n${lines.join('\n')}\n`;
