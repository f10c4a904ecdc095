// The little of Node that the example uses, so that checking it needs no package.
declare module 'node:process' {
  const process: { argv: string[]; exitCode?: number };
  export default process;
}
