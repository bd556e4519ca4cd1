import { chainStart, isAssertion, isFailure, withoutMessage } from "./assertion-calls.ts";
import { canonical } from "./canonical.ts";
import { type Definition, definitionIn } from "./definitions.ts";
import { callMarks, decoratorMarks, exitOf } from "./disarming.ts";
import type { Language } from "./language.ts";
import { declare, declareAssigned, declareParameters, inlineParameters, resolve, type Scope } from "./scope.ts";
import { clauseOf, statementsOf } from "./statements.ts";
import { decoratorRows, rowsOf } from "./tables.ts";
import { flatten, type Node, outline, split } from "./tree.ts";

export interface Sighting {
  /** What is asserted. */
  claim: string;
  /** Everything that stands between the start of the test and the assertion taking effect. */
  guards: string[];
  nodes: Node[];
}

export interface Names {
  isUsed(name: string): boolean;
  /** Functions that assert, whose calls are assertions too. The reader adds those that it meets. */
  helpers: Set<string>;
}

interface Place {
  scope: Scope;
  guards: string[];
  /** The `if` or `match` directly around this place. */
  branch?: { claim: string; nodes: Node[] };
}

/** A way in which the rest of a block may be left out. */
interface Exit {
  kind: "return" | "continue";
  guard: string;
}

const CONTROL = /^(?:if|elif|else|for|while|loop|do|try|catch|except|finally|switch|select|match|with)$/;

/** Walks through test code, noting each assertion with what guards it. */
export class AssertionReader {
  readonly sightings: Sighting[] = [];

  constructor(
    private readonly language: Language,
    private readonly names: Names,
  ) {}

  read(nodes: Node[], guards: string[]): void {
    this.#block(nodes, { scope: new Map(), guards });
  }

  #block(nodes: Node[], outer: Place): Exit[] {
    const statements = statementsOf(nodes, this.language);
    const marksForAll = statements.filter(([first]) => first?.text === "pytestmark").flatMap(decoratorMarks);
    const exits: Exit[] = [];
    let decorators: Node[][] = [];
    let previous: Node[] = [];
    for (const [index, whole] of statements.entries()) {
      const statement = whole[0]?.text === "async" && this.language === "python" ? whole.slice(1) : whole;
      if (/^[@#]$/.test(statement[0]?.text ?? "")) {
        decorators.push(statement);
        continue;
      }
      const place = guarded(
        outer,
        ...marksForAll,
        ...decorators.flatMap(decoratorMarks),
        ...exits.map(({ guard }) => guard),
      );
      for (const decorator of decorators) this.#decorator(decorator, place);
      if (CONTROL.test(statement[0]?.text ?? "") && !/^[.=]$/.test(statement[1]?.text ?? "")) {
        exits.push(...this.#control(statement, place, previous, statements[index + 1] ?? []));
      } else exits.push(...this.#statement(statement, place, decorators.length > 0));
      decorators = [];
      previous = statement;
    }
    return exits;
  }

  #decorator(decorator: Node[], place: Place): void {
    this.#rows(decoratorRows(resolve(decorator, place.scope, this.language)), place);
    if (decorator[1]?.children?.[0]?.text === "should_panic")
      this.#note(this.#text(decorator, place), decorator, place);
  }

  #statement(statement: Node[], place: Place, isDecorated: boolean): Exit[] {
    const definition = definitionIn(statement, this.language, isDecorated);
    if (definition) {
      this.#definition(definition, place);
      return [];
    }
    if (outline(statement) === "{}") return this.#block(statement[0]?.children ?? [], place);
    if (statement[0]?.text === "assert" && (this.language === "python" || /^\w/.test(statement[1]?.text ?? ""))) {
      const [condition = []] = split(statement.slice(1), this.language === "python" ? "," : ":");
      this.#note(`assert ${this.#text(condition, place)}`, statement, place);
      return [];
    }
    const isIdle = this.language === "js" && /^(?:async)?\(\)=>/.test(outline(statement));
    for (const part of split(statement)) this.#expression(part, isIdle ? guarded(place, "never called") : place);
    declareAssigned(place.scope, statement, this.language);
    const kind = exitOf(statement);
    return kind ? [{ kind, guard: "after an exit" }] : [];
  }

  #definition({ name, parameters, body, isEntry, isContainer }: Definition, outer: Place): void {
    const place = { scope: new Map(outer.scope), guards: outer.guards };
    declareParameters(place.scope, parameters);
    const known = this.sightings.length;
    this.#expression(body, isEntry || this.names.isUsed(name) ? place : guarded(place, "never called"));
    if (this.sightings.length > known && !isContainer && !/^test/i.test(name)) this.names.helpers.add(name);
  }

  #control(statement: Node[], outer: Place, previous: Node[], next: Node[]): Exit[] {
    const { keyword, header, body } = clauseOf(statement, this.language);
    const isAlternative = /^(?:else|elif)$/.test(statement[0]?.text ?? "");
    const otherwise = isAlternative ? [`unless ${this.#text(clauseOf(previous, this.language).header, outer)}`] : [];
    const place = guarded(outer, ...otherwise);
    if (keyword === "for") return this.#loop(header, body, place);
    if (keyword === "with") return this.#with(header, body, place);
    if (keyword === "try")
      return this.#block(body, /^(?:catch|except)$/.test(next[0]?.text ?? "") ? guarded(place, "try") : place);
    if (/^(?:catch|except)$/.test(keyword)) {
      declare(place.scope, this.language === "python" ? header.slice(2).slice(-1) : header);
      return this.#block(body, guarded(place, "catch"));
    }
    if (/^(?:finally|do|loop)$/.test(keyword)) return this.#block(body, place).filter(leavesFunction);
    const parts = split(header, ";");
    for (const part of parts.slice(0, header[0]?.text === "let" ? 1 : -1))
      declareAssigned(place.scope, part, this.language);
    const claim = [...otherwise, `${keyword} ${this.#text(parts.at(-1) ?? [], place)}`].join(" ");
    const nodes = statement.slice(0, -1);
    // Testify's assertions return whether they held: `if assert.NoError(t, err) {`.
    if (this.language === "go")
      this.#expression(
        header.filter(({ text }) => text !== "!"),
        { ...place, branch: undefined },
      );
    const known = this.sightings.length;
    const exits = this.#block(body, { ...guarded(outer, claim), branch: { claim, nodes } });
    // Leaving a test that has already failed hides nothing.
    if (this.sightings.slice(known).some((sighting) => sighting.claim === `fail ${claim}`)) return [];
    return exits
      .filter((exit) => /^(?:if|else)$/.test(keyword) || leavesFunction(exit))
      .map(({ kind, guard }) => ({ kind, guard: `${guard} ${claim}` }));
  }

  #loop(header: Node[], body: Node[], place: Place): Exit[] {
    const divider = header.findIndex(({ text }) => /^(?:of|in|range|:)$/.test(text));
    if (divider < 0) declareAssigned(place.scope, split(header, ";")[0] ?? [], this.language);
    else declare(place.scope, header.slice(0, divider));
    return this.#overRows(header.slice(divider + 1), place, (inner) => this.#block(body, inner)).filter(leavesFunction);
  }

  /** The rows of a literal table are assertions of their own; anything else that is looped over is a guard. */
  #overRows(iterable: Node[], place: Place, readBody: (place: Place) => Exit[]): Exit[] {
    const rows = rowsOf(resolve(iterable, place.scope, this.language));
    const known = this.sightings.length;
    const exits = readBody(rows?.length ? place : guarded(place, `for ${this.#text(iterable, place, -1)}`));
    if (this.sightings.length > known) this.#rows(rows ?? [], place);
    return exits;
  }

  #with(header: Node[], body: Node[], place: Place): Exit[] {
    for (const item of split(header)) {
      const [manager = [], name = []] = split(item, "as");
      this.#expression(manager, place);
      declare(place.scope, name);
    }
    const catches = flatten(header).some(({ text }) => /raises|suppress/i.test(text));
    return this.#block(body, catches ? guarded(place, "try") : place);
  }

  #expression(nodes: Node[], outer: Place): void {
    const parameters = inlineParameters(nodes, this.language);
    const scope = parameters.length > 0 ? new Map(outer.scope) : outer.scope;
    declareParameters(scope, parameters);
    const start = chainStart(nodes);
    const [lead, chain] = [nodes.slice(0, start), nodes.slice(start)];
    const isConditional = lead.some(({ text }) => /^(?:&&|\|\||\?\??)$/.test(text)) && this.language !== "rust";
    const place = guarded({ ...outer, scope }, ...(isConditional ? [this.#text(lead, outer)] : []));
    const shape = outline(chain);
    if (isFailure(chain, place.branch !== undefined)) {
      this.#note(`fail ${place.branch?.claim ?? ""}`, [...(place.branch?.nodes ?? []), ...chain], place);
    } else if (isAssertion(chain, this.language)) {
      const floats = lead.length === 0 && /\.(?:resolves|rejects)\b/.test(shape);
      this.#note(
        this.#text(withoutMessage(chain, this.language), place, 1),
        chain,
        floats ? guarded(place, "not awaited") : place,
      );
    } else if (
      this.names.helpers.has(/^(?:\w+\.)?([\w$]+)\(\)$/.exec(shape)?.[1] ?? "") &&
      lead.every(({ text }) => !/^:?=$/.test(text))
    ) {
      this.#note(`helper ${this.#text(chain.slice(-1), place, 1)}`, chain, place);
    } else for (const index of nodes.keys()) this.#brackets(nodes, index, start, place);
  }

  /** Looks inside the brackets at `index`, if there are any, for blocks and callbacks. */
  #brackets(nodes: Node[], index: number, chain: number, outer: Place): void {
    const group = nodes[index];
    if (!group?.children) return;
    const { children } = group;
    if (group.text === "{") {
      const isArm = this.language === "rust" && nodes[index - 1]?.text === "=>";
      this.#block(children, {
        scope: new Map(outer.scope),
        guards: outer.guards,
        branch: isArm ? outer.branch : undefined,
      });
      return;
    }
    const callee = nodes.slice(chain, index);
    const place = guarded({ ...outer, branch: undefined }, ...callMarks(callee, group));
    const readArguments = (inner: Place): Exit[] => {
      for (const argument of split(children)) this.#expression(argument, inner);
      return [];
    };
    const shape = outline(callee);
    const table = callee.slice(-1);
    if (/\.(?:each|for)(?:<.*>)?(?:\(\)|"")$/.test(shape))
      this.#overRows(table[0]?.children ?? table, place, readArguments);
    else if (shape.endsWith(".forEach")) this.#overRows(callee.slice(0, -2), place, readArguments);
    else readArguments(place);
  }

  #rows(rows: Node[][], place: Place): void {
    for (const row of rows) this.#note(`row ${canonical(row, this.language, -1)}`, row, place);
  }

  #text(nodes: Node[], { scope }: Place, operandDepth = 0): string {
    // Go compares through calls: `if !reflect.DeepEqual(got, want)`.
    const depth = operandDepth === 0 && /Equal|Diff/.test(outline(nodes)) ? 1 : operandDepth;
    return canonical(resolve(nodes, scope, this.language), this.language, depth);
  }

  #note(claim: string, nodes: Node[], { guards }: Place): void {
    this.sightings.push({ claim, guards, nodes });
  }
}

function guarded(place: Place, ...guards: string[]): Place {
  return { ...place, guards: [...place.guards, ...guards] };
}

function leavesFunction({ kind }: Exit): boolean {
  return kind === "return";
}
