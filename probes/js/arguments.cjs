/** Whether the command line has this flag, alone or with `=`. */
exports.hasFlag = (...flags) => process.argv.some((word) => flags.includes(word.split("=")[0]));

/** Adds flags after the user's own, but before any `--`. */
exports.addFlags = (...flags) => {
  const dashes = process.argv.indexOf("--", 2);
  process.argv.splice(dashes === -1 ? process.argv.length : dashes, 0, ...flags);
};
