const { addFlags, hasFlag } = require("./arguments.cjs");
const { selection } = require("./report.cjs");

exports.attach = () => {
  if (!hasFlag("--reporters")) addFlags("--reporters=default");
  addFlags(`--reporters=${__dirname}/jest-reporter.cjs`);
  if (selection("jest") && !hasFlag("--filter")) addFlags(`--filter=${__dirname}/jest-filter.cjs`, "--passWithNoTests");
};
