// Small helpers for the page. Text is only ever set as text, never as markup.

/**
 * Finds an element that the page is known to have.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => unknown} action
 */
export function button(className, text, action) {
  return Object.assign(make('button', className, text), { type: 'button', onclick: action });
}

/** @param {string} id of a template */
export function stamp(id) {
  const copy = document.importNode(find(document, `#${id}`, HTMLTemplateElement).content, true);
  return /** @type {HTMLElement} */ (copy.firstElementChild);
}

/**
 * @param {ParentNode} root
 * @param {string} selector of a button
 * @param {() => unknown} action
 */
export function onClick(root, selector, action) {
  const found = find(root, selector, HTMLButtonElement);
  found.addEventListener('click', action);
  return found;
}

/**
 * Returns the part of a line around a column, with that character marked.
 * @param {string} line
 * @param {number} column from 1; 0 marks nothing
 * @param {number} after how many characters follow it
 * @returns {(Node | string)[]}
 */
export function markColumn(line, column, after = 23) {
  const chars = Array.from(line.slice(0, 2 * (column + after))), at = column - 1, from = Math.max(at - 16, 0);
  if (at < 0) return [chars.join('')];
  const before = (from ? '…' : '') + chars.slice(from, at).join('');
  return [before, make('mark', '', chars[at] || ' '), chars.slice(at + 1, at + 1 + after).join('')];
}

/**
 * Returns the items of a listing. A line that has to wrap goes on under its own start, so that its block stays clear.
 * @param {string[]} lines
 */
export function listLines(lines) {
  return lines.map(line => {
    const code = make('code', '', line), hang = Math.min(line.search(/\S|$/), 16) + 2;
    Object.assign(code.style, { paddingLeft: `${hang}ch`, textIndent: `-${hang}ch` });
    return make('li', '', code);
  });
}

/**
 * @param {HTMLElement} listing
 * @param {number} line from 1
 */
export function lightLine(listing, line) {
  Array.from(listing.children).forEach((row, i) => row.classList.toggle('lit', i + 1 === line));
  // Only the listing scrolls, as scrollIntoView would move the page too.
  const lit = listing.children[line - 1];
  if (!(lit instanceof HTMLElement)) return;
  const top = lit.offsetTop - listing.scrollTop;
  const isInSight = top >= 0 && top + lit.offsetHeight <= listing.clientHeight;
  if (!isInSight) listing.scrollTop = lit.offsetTop - listing.clientHeight / 2;
}

/** @param {string} input to save as input.txt */
export function download(input) {
  const href = URL.createObjectURL(new Blob([input]));
  Object.assign(document.createElement('a'), { href, download: 'input.txt' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

/**
 * Sizes a canvas for this screen, which clears it, and returns its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function startDrawing(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** @param {string} name of a colour in the style sheet */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Returns how tall an element can be, if it and what follows it in its parent are to be in sight without scrolling.
 * @param {HTMLElement} element
 */
export function roomFor(element) {
  const box = element.getBoundingClientRect(), fullScreenStage = element.closest('.full .stage');
  const above = box.top + (fullScreenStage ? fullScreenStage.scrollTop : scrollY);
  const below = (element.parentElement ?? element).getBoundingClientRect().bottom - box.bottom;
  // In a low window it is better to scroll than to squint.
  return Math.max(innerHeight - above - below - 24, innerHeight * 0.36);
}
