// The problem that a program is judged on: one number of a built-in problem, or a folder of the judge's collection.

import { namesIn, recall } from '../page/storage.js';

/**
 * @typedef {object} Subject
 * @property {string} id as the API takes it
 * @property {string} key under which the browser keeps its source
 * @property {string} fragment of the address that opens it
 * @property {import('../playground/workbench.js').Problem} [builtIn] A folder has none.
 */

/**
 * @param {import('../playground/workbench.js').Problem} builtIn
 * @param {number} number
 * @returns {Subject}
 */
export function builtInSubject(builtIn, number) {
  return { id: `${number}`, key: `${number}`, fragment: `#${number}`, builtIn };
}

/**
 * @param {string} id
 * @returns {Subject}
 */
export function folderSubject(id) {
  return { id, key: keyOf(id), fragment: linkTo(id) };
}

/**
 * An earlier release began the ids of a whole clone at its top, and the browser may keep a source under such an id.
 * @param {string} id
 */
function keyOf(id) {
  const key = `folder:${id}`;
  const isEarlier = (/** @type {string} */ name) => /^source\.folder:/.test(name) && name.endsWith(`testcase/${id}`);
  const names = [`source.${key}`, ...namesIn('localStorage').filter(isEarlier)];
  return names.find(name => recall('localStorage', name))?.slice('source.'.length) ?? key;
}

/** @param {string} id of any problem */
export const linkTo = id => `#problem?${new URLSearchParams({ id })}`;
