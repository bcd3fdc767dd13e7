// In a CommonJS project, Playwright compiles a linked copy of the kit to CommonJS, where `import.meta` fails.
// The bundle dist/terminal/core.cjs includes this file, and lies just as deep.
exports.packageRoot = require('node:path').join(__dirname, '../..');
