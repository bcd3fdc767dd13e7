// In a CommonJS project, Playwright compiles a linked copy of the kit to CommonJS, where `import.meta` fails.
exports.folder = __dirname;
