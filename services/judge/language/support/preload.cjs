// Node loads this before a student's program, to make any machine look like the
// contest's. That runs Linux, with the root as its working folder.

const fs = require('node:fs');

/** @param {unknown} path */
const isStandardInput = path => typeof path === 'string' && /^\.?\/?dev\/stdin$/.test(path);

const { createReadStream, openSync, readFileSync } = fs;
Object.assign(fs, {
  /** @type {(path: unknown, ...rest: unknown[]) => unknown} */
  readFileSync: (path, ...rest) => readFileSync(isStandardInput(path) ? 0 : path, ...rest),
  /** @type {(path: unknown, ...rest: unknown[]) => unknown} */
  openSync: (path, ...rest) => isStandardInput(path) ? 0 : openSync(path, ...rest),
  /** @type {(path: unknown, ...rest: unknown[]) => unknown} */
  createReadStream: (path, ...rest) => isStandardInput(path) ? process.stdin : createReadStream(path, ...rest),
});
require('node:module').syncBuiltinESMExports();

// The contest's output goes to a file. Into a pipe, Node would otherwise queue
// what it prints, and lose that on process.exit().
const handle = Reflect.get(process.stdout, '_handle');
if (handle && handle.setBlocking) handle.setBlocking(true);

// Many programs read a local file unless this says Linux.
Object.defineProperty(process, 'platform', { value: 'linux' });
