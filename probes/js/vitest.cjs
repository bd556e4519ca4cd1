const { addFlags, hasFlag } = require("./arguments.cjs");

exports.attach = () => {
  if (["bench", "list", "init"].includes(process.argv[2])) return;
  if (!hasFlag("--reporter")) addFlags("--reporter=default");
  addFlags(`--reporter=${__dirname}/vitest-reporter.mjs`);
};
