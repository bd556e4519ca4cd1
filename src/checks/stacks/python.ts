import { type Folder, inside } from "../folder.ts";
import { parseIni, parseToml, stringsOf, valueAt } from "../formats/settings.ts";
import { captured, list } from "../pattern.ts";
import { copyRules } from "../python/copy-rules.ts";
import { isInstalled, managerOf, toolCommand } from "../python/environment.ts";
import { MANIFESTS, mentions, PROJECT_FILES, sectionsOf } from "../python/project-files.ts";
import { testChecks } from "../python/test-checks.ts";
import type { Candidate, Detected, SearchScope, Stack } from "../stack.ts";

export const python: Stack = {
  manifests: MANIFESTS,
  detect,
  packages: { isInstalled, searchScope },
  tasks: { scripts: (project, dir) => taskScripts(inside(project, dir)) },
  commands: {
    tools: {
      typecheck: list("mypy, pyright, basedpyright, ty check, pyrefly check"),
      lint: list("ruff format, ruff check, ruff, flake8, pylint, black, isort"),
      test: list(`pytest, unittest, manage.py test, django test, django-admin test, runtests.py,
        run_tests.py, tox, nox`),
    },
    aliases: { "py.test": "pytest" },
    taskWords: { typecheck: ["mypy", "pyright"], lint: ["ruff"], test: ["pytest"] },
    needSetup: ["tox", "nox"],
    binFolders: [".venv/bin", "venv/bin"],
    interpreters: [/python[\d.]*/],
    launchers: [
      ...list("uvx, uv run, poetry run, pipenv run, pdm run, hatch run, rye run, pipx run"),
      ...["coverage run", /python[\d.]* (?:-m|\S*\b(?:manage|run_?tests)\.py)/],
    ],
    wrappers: ["uv", "poetry"],
    effects: {
      keepsRunning: ["ptw", "uvicorn"],
      installs: ["uv sync"],
      writes: [/(?:black|isort|ruff format)(?!.* --(?:check|diff)).*/],
    },
    options: {
      excluding: list("-k, -m, --ignore-glob, --extend-ignore, --deselect"),
      lenient: ["--exit-zero"],
      widening: ["--doctest-modules", /--doctest-glob[= ]\S+/],
    },
    ciActions: { "ruff-action": "ruff check", "psf/black": "black", pyright: "pyright" },
    preCommitHooks: { "ruff{,-check}": "ruff check", mypy: "mypy" },
  },
  output: { diagnostic: [/[A-Z]{1,4}\d{3,4} \S/], foreignFrame: ["site-packages/"] },
  copy: copyRules,
};

function detect(folder: Folder): Detected | undefined {
  const isProject = PROJECT_FILES.some(folder.has);
  const manager = managerOf(folder);
  const run = (tool: string) => toolCommand(folder, tool);
  const checks: Candidate[] = [];
  if (mentions(folder, "mypy")) {
    const namesItsFiles = sectionsOf(folder, "mypy").some((section) =>
      ["files", "packages", "modules"].some((key) => valueAt(section, key) !== undefined),
    );
    const command = namesItsFiles ? run("mypy") : `${run("mypy")} .`;
    checks.push({ id: "mypy", kind: "typecheck", command, guessed: true });
  }
  if (mentions(folder, "ruff") || ["ruff.toml", ".ruff.toml"].some(folder.has)) {
    checks.push({ id: "ruff", kind: "lint", command: `${run("ruff")} check .`, guessed: true });
  }
  checks.push(...testChecks(folder, isProject));
  if (!isProject && checks.length === 0) return undefined;
  return { labels: [manager ? `Python (${manager})` : "Python"], checks };
}

function searchScope(tool: string, folder: Folder, words: string[]): SearchScope | undefined {
  if (!["pytest", "ruff check", "mypy"].includes(tool)) return undefined;
  const ownFiles = ["pytest.toml", ".pytest.toml"].map((file) => parseToml(folder.read(file)));
  const sections = [...sectionsOf(folder, "pytest"), ...ownFiles.map((file) => file.pytest)];
  const setting = (key: string) =>
    (tool === "pytest" ? sections : [])
      .flatMap((section) =>
        stringsOf(valueAt(section, key) ?? valueAt(section, `ini_options.${key}`)),
      )
      .join(" ");
  const options = `${setting("addopts")} ${words.join(" ")}`;
  const excluded = captured(options, /(?:\bexclude|--ignore)=(\S+)/g).join(" ");
  const paths = (text: string) => text.match(/[\w./*@{}-]+/g) ?? [];
  return {
    only: paths(setting("testpaths")),
    except: paths(`${setting("norecursedirs")} ${excluded}`),
  };
}

/** The commands of tox, nox, and the task runners that `pyproject.toml` configures. */
function taskScripts(folder: Folder): string[] {
  const ofTox = ["tox.ini", "setup.cfg"]
    .flatMap((file) => Object.values(parseIni(folder.read(file))).flatMap(Object.entries<string>))
    .flatMap(([key, value]) => (key.startsWith("commands") ? value : []));
  const ofNox = captured(folder.read("noxfile.py") ?? "", /\.run\(([^)]*)/g);
  const ofToml = ["pyproject.toml", "tox.toml"].map((file) => parseToml(folder.read(file)));
  return [...ofTox, ...ofNox, ...linterCalls(ofToml)].map((command) =>
    command.replace(/\{posargs:?([^}]*)\}/g, "$1").replace(/["',]/g, " "),
  );
}

/** `"ruff check ."` and `["ruff", "check"]` are calls. `"ruff >= 1"` is a requirement. */
function linterCalls(value: unknown): string[] {
  if (typeof value === "string") return /^(?:mypy|ruff) [^<>=~!]/.test(value) ? [value] : [];
  if (Array.isArray(value) && ["check", "."].includes(value[1]))
    return linterCalls(value.join(" "));
  return typeof value === "object" && value ? Object.values(value).flatMap(linterCalls) : [];
}
