/** An `import` of this module also loads Node's fetch, which costs a tenth of the start time and memory. */
export const http = process.getBuiltinModule('node:http');
