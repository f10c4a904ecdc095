// The problem that a program is judged on: one number of a built-in problem, or a folder of the judge's collection.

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
  return { id, key: `folder:${id}`, fragment: linkTo(id) };
}

/** @param {string} id of any problem */
export const linkTo = id => `#problem?${new URLSearchParams({ id })}`;
