// Reads a student's source file, and guesses its language.

/** @type {Record<string, string>} The names that the API takes, with their titles. */
export const LANGUAGES = {
  python: 'Python', pypy: 'PyPy', 'c++': 'C++', c: 'C', java: 'Java', kotlin: 'Kotlin', node: 'JavaScript (Node)', go: 'Go', rust: 'Rust',
};

/** @type {[string, RegExp, RegExp][]} Each language's extensions, and what gives it away. The first that fits is taken. */
const SIGNS = [
  ['c++', /\.(cpp|cc|cxx|c\+\+)$/i, /^\s*#\s*include\s*<(\w+|bits\/.*)>|\busing\s+namespace\b|^\s*#\s*include[^]*\bstd::/m],
  ['c', /\.c$/i, /^\s*#\s*include\s*[<"]/m],
  ['kotlin', /\.kt$/i, /\bfun\s+main\s*\(/],
  ['rust', /\.rs$/i, /\bfn\s+main\s*\(/],
  ['go', /\.go$/i, /\bfunc\s+main\s*\(/],
  ['java', /\.java$/i, /\bstatic\s+(public\s+)?void\s+main\b|^\s*import\s+java\./m],
  ['node', /\.[cm]?js$/i, /\brequire\s*\(|\bconsole\.log\b|\bprocess\.std/],
  ['python', /\.py$/i, /^/],
];

/**
 * @param {string} text
 * @param {string} fileName may be empty
 */
export function guessLanguage(text, fileName) {
  const [name] = SIGNS.find(([, extension]) => extension.test(fileName)) ?? SIGNS.find(([, , sign]) => sign.test(text)) ?? [''];
  return name;
}

/**
 * Reads UTF-8 or UTF-16, and takes anything else to be CP949, as the command does.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.slice(0, 2).join()] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (_) {
    return new TextDecoder('euc-kr').decode(bytes);
  }
}
