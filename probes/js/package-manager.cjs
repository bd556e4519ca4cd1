const { ChildProcess } = require("node:child_process");
const { join } = require("node:path");

/** Puts the wrappers back in front of what a package manager or a version manager adds to a script's PATH. */
exports.attach = () => {
  const spawn = ChildProcess.prototype.spawn;
  if (!spawn) return;
  const wrappersFirst = (pair) => pair.replace(/^PATH=/, () => `PATH=${join(__dirname, "../bin")}:`);
  ChildProcess.prototype.spawn = function (options) {
    return spawn.call(this, { ...options, envPairs: options.envPairs?.map(wrappersFirst) });
  };
};
