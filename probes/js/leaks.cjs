// In a replay: notes project code that was loaded from the real tree instead of the copy.
const { appendFileSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { fileURLToPath } = require("node:url");

const scratch = join(__dirname, "..");
const [original, root] = readFileSync(join(scratch, "original"), "utf8").split("\n");

function noteLoaded(name) {
  const path = name.startsWith("file:///") ? fileURLToPath(name) : name;
  if (!path.startsWith(`${original}/`) || path.startsWith(`${root}/`) || path.startsWith(`${scratch}/`)) return;
  if (!path.slice(original.length).includes("/node_modules/")) appendFileSync(join(scratch, "leaks"), `${path}\n`);
}

/** The debugger sees every script: CommonJS, ES modules, and what jest and vitest compile themselves. */
function watchScripts() {
  process.on("exit", noteCache);
  const session = process.versions.bun ? undefined : debuggerSession();
  if (!session) return;
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => noteLoaded(params.url));
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  // Or Node prints "Waiting for the debugger to disconnect".
  process.on("exit", () => session.disconnect());
}

/** Undefined in the parent process of `node --test`, which has no debugger. */
function debuggerSession() {
  try {
    return new (require("node:inspector").Session)();
  } catch (error) {
    if (error.code === "ERR_INSPECTOR_NOT_AVAILABLE") return undefined;
    throw error;
  }
}

/** The cache also has JSON files and, in Bun, ES modules. */
function noteCache() {
  Object.keys(require.cache).forEach(noteLoaded);
}

module.exports = { noteCache, watchScripts };
