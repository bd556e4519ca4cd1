/** Loaded on first use: most tool calls meet no glob. */
export function picomatch(): typeof import("picomatch") {
  return require("picomatch");
}
