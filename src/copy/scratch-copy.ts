import { existsSync, lutimesSync, readlinkSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { StandIn } from "../checks/run-checks.ts";
import { SUBMODULE_MODE, submodulesOf } from "../git/capture.ts";
import { git } from "../git/git.ts";
import type { Snapshots } from "../git/snapshots.ts";
import type { Change } from "../git/trees.ts";
import { Checkout } from "./checkout.ts";
import { Extras } from "./extras.ts";
import { Inventory } from "./inventory.ts";
import { mirror, setLink } from "./mirror.ts";
import { usedFromOutside } from "./outside-paths.ts";
import { PathRewriter } from "./path-rewriter.ts";
import { isRewritable, isWithin, Relocation } from "./relocation.ts";
import { moveSubmodules, shareHistory } from "./repository.ts";
import { builtFrom } from "./stale-builds.ts";
import { activeDependencies, prepareCopy, variablesFor } from "./variables.ts";

/** The tree that the copy holds. */
interface Shown {
  requested: string;
  /** That tree with the copy's own paths in it, and with the checks' edits so far. */
  tree: string;
  files: string[];
  hasLinks: boolean;
  editedByChecks?: boolean;
  standIn?: StandIn;
}

/** Lets tests run again without a new build, and without what their last run left behind. */
export interface Savepoint {
  /** False, with nothing done, if there has been a `show` since. */
  restore(): boolean;
}

/**
 * Where checks run: a copy of the project, and of what it links to or uses from outside itself.
 * Everything keeps its whole path below one folder, so `/home/u/app` is `<folder>/home/u/app`.
 * It can hold any git tree, and writes only the files that differ.
 */
export class ScratchCopy {
  /** The project's folder in the copy. */
  readonly root: string;
  private readonly top: string;
  private readonly checkout: Checkout;
  private readonly paths: PathRewriter;
  private inventory: Inventory;
  /** The tree that the project held when the inventory was made. */
  private onDisk?: string;
  private overlay?: { top: string; inventory: Inventory };
  private shown?: Shown;
  private showCount = 0;

  constructor(
    private readonly folder: string,
    private readonly snapshots: Snapshots,
    private readonly original: string,
  ) {
    this.top = snapshots.repo.top;
    this.root = this.place(original);
    this.inventory = new Inventory(this.top);
    this.checkout = new Checkout(snapshots.repo, this.place(this.top), join(folder, ".pawl-index"));
    this.paths = new PathRewriter(folder, snapshots, this.checkout);
  }

  /** What was too large to copy. */
  get leftOut(): string[] {
    return this.inventory.leftOut.map((path) =>
      isWithin(path, this.original) ? relative(this.original, path) || basename(path) : path,
    );
  }

  /** How many files and folders it holds, roughly. */
  get size(): number {
    return this.inventory.items
      .values()
      .reduce((sum, entries) => sum + entries.length, this.shown?.files.length ?? 0);
  }

  /** Makes each later `show` lay these dependencies, of the checkout at `top`, over the rest. */
  borrow(top: string, dependencies: string[]): void {
    const inventory = new Inventory(top, this.top);
    for (const path of dependencies) inventory.add(path);
    this.overlay = { top, inventory };
  }

  /** Makes the copy hold `tree` and the project's ignored files. `onDisk` is the project's tree. */
  async show(tree: string, onDisk: string, signal: AbortSignal): Promise<void> {
    this.showCount += 1;
    if (this.onDisk !== onDisk) this.listExtras(onDisk);
    this.checkout.tidy([...this.inventory.items.keys()].map(this.place));
    const { files, earlier } = this.switchTo(tree);
    const changes = this.snapshots
      .diff(onDisk, tree)
      .map((change) => ({ ...change, path: join(this.original, change.path) }));
    const added = changes.filter(
      ({ status, mode }) => status !== "deleted" && mode !== SUBMODULE_MODE,
    );
    const reserved = added.map(({ path }) => this.place(path));
    const newest = await mirror(this.inventory, {
      place: this.place,
      within: this.folder,
      signal,
      reserved,
    });
    // A build that was copied must not look newer than the tree's files.
    if (earlier && newest > earlier)
      for (const file of files) lutimesSync(join(this.checkout.top, file), new Date(), new Date());
    moveSubmodules(changes, this.place);
    await this.layOverlay(signal);
    if (existsSync(join(this.top, ".git"))) shareHistory(this.snapshots.repo, this.checkout.top);
  }

  /** Changes only the tree's files, and keeps builds. `earlier` is the time of the last switch. */
  switchTo(tree: string): { files: string[]; earlier?: number } {
    const { files, links } = this.checkout.show(tree);
    for (const path of usedFromOutside(this.top, files)) this.inventory.add(path);
    for (const path of links.map((link) => join(this.top, link)))
      setLink(
        this.place(path),
        this.inventory.follow(path, readlinkSync(this.place(path))),
        this.place,
      );

    this.shown = { requested: tree, tree, files, hasLinks: links.length > 0 };
    return { files, earlier: this.paths.search(tree, files, this.relocationInSource()) };
  }

  /** Whether the copy holds `tree`, and no check has edited that tree's files. */
  shows(tree: string): boolean {
    return this.shown?.requested === tree && !this.shown.editedByChecks;
  }

  /** Removes what the project's build once made of these sources. */
  forgetBuildsOf(deleted: string[]): void {
    const sources = deleted.map((path) => join(this.original, path));
    for (const path of builtFrom(sources, this.top, this.inventory))
      rmSync(this.place(path), { force: true });
  }

  /** Readies the copy for commands. Until then its files still hold the project's paths. */
  standIn(): StandIn {
    const { shown, original, folder } = this;
    if (!shown) throw new Error("The scratch copy shows no tree.");
    if (shown.standIn) return shown.standIn;
    if (this.paths.rewrite(this.relocationInSource()) || shown.hasLinks)
      shown.tree = this.checkout.takeEdits() ?? shown.tree;
    const relocate = new Relocation(this.inventory.folders, this.place).inText;
    const copied = [...this.inventory.items.keys()];
    const facts = { original, folder, top: this.checkout.top, files: shown.files, copied };
    prepareCopy(facts);
    const env = variablesFor(facts, relocate);
    shown.standIn = { original, env, relocate, prefix: folder };
    return shown.standIn;
  }

  /** The edits that checks have made to the tree's files since `standIn` or the last call. */
  takeRewrites(): Change[] {
    const { shown, snapshots } = this;
    const tree = shown && this.checkout.takeEdits();
    if (!shown || !tree || tree === shown.tree) return [];
    const changes = snapshots.diff(shown.tree, tree);
    shown.tree = tree;
    shown.editedByChecks = true;
    return changes.map((change) => this.paths.restore(change));
  }

  /** Notes how the copy stands. Edits to the tree's files count as of the last `takeRewrites`. */
  save(): Savepoint {
    this.standIn();
    const shown = this.shown && { ...this.shown };
    const { showCount } = this;
    const extras = new Extras(() => this.checkout.others());
    return {
      restore: () => {
        if (!shown || showCount !== this.showCount) return false;
        this.takeRewrites();
        if (this.shown?.tree !== shown.tree) this.checkout.show(shown.tree);
        this.shown = { ...shown };
        extras.restore();
        return true;
      },
    };
  }

  /** Files that checks have added, and that the project does not ignore. */
  outputs(): string[] {
    const carried = [...this.inventory.items.keys()];
    return this.checkout
      .additions()
      .filter((path) => !carried.some((item) => isWithin(join(this.top, path), item)))
      .map((path) => this.snapshots.inProject(path));
  }

  /** Refreshes git's index, which would otherwise slow the next use. */
  settle(): void {
    this.checkout.settle();
  }

  /** Has git in the copy know of new files, which `git grep` and `git ls-files` would miss. */
  trackNewFiles(): void {
    const { top } = this.checkout;
    const repo = { top, gitDir: join(top, ".git") };
    if (existsSync(join(repo.gitDir, "HEAD")))
      git(repo, ["add", "--intent-to-add", "--all", "--ignore-errors"], { allow: [1, 128] });
  }

  ignoresOwnFiles(): boolean {
    return this.checkout.ignoresOwnFiles();
  }

  private place = (path: string): string => this.folder + path;

  private relocationInSource(): Relocation {
    return new Relocation(this.inventory.folders.filter(isRewritable), this.place);
  }

  private listExtras(onDisk: string): void {
    const { repo } = this.snapshots;
    const ignored = this.snapshots.outside(onDisk).map((path) => join(this.top, path));
    const submodules = submodulesOf(repo).length > 0 ? [join(repo.gitDir, "modules")] : [];
    const active = Object.values(activeDependencies(this.original));
    const outside = active.filter((path) => !isWithin(path, this.top));
    this.onDisk = onDisk;
    this.inventory = new Inventory(this.top);
    for (const path of [...ignored, ...submodules, ...outside]) this.inventory.add(path);
    // The user may have come to the project through a link.
    for (const path of [process.env.PWD, process.env.CLAUDE_PROJECT_DIR])
      if (path) this.inventory.alias(path);
  }

  private async layOverlay(signal: AbortSignal): Promise<void> {
    if (!this.overlay) return;
    const { top, inventory } = this.overlay;
    const place = (path: string) =>
      isWithin(path, top) ? join(this.checkout.top, relative(top, path)) : this.place(path);
    await mirror(inventory, { place, within: this.folder, signal, overlay: true });
  }
}
