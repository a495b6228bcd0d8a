import { readFileSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import ts from "typescript";

const FOLDER = path.resolve(import.meta.dirname, "../templates");
const HELPERS = ["say", "withNames", "checked", "disabled", "eq", "ne", "not", "and", "or"];
/** The attribute whose value is a key of each of a panel's records. */
const ATTRIBUTES = { actions: "data-do", fields: "data-field" };

const readTemplate = (name) => readFileSync(path.join(FOLDER, `${name}.hbs`), "utf8");

/**
 * Follows a template and its partials with the type of its view. Gives what is wrong, and by
 * attribute the names of actions and fields that it can show.
 */
export function checkTemplate(checker, name, view, read = readTemplate) {
  const faults = new Set();
  const names = { "data-do": new Set(), "data-field": new Set() };
  /** By the types that a value may have, the fields that were read of it. */
  const fieldsRead = new Map();
  const included = [];

  const variantsOf = (type) => (type.isUnion() ? type.types : [type]);
  const isObject = ({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
  const typeOfField = (type, field) => {
    const symbol = checker.getPropertyOfType(checker.getApparentType(type), field);
    return symbol && checker.getTypeOfSymbol(symbol);
  };
  const hasField = (type, field) =>
    (typeOfField(type, field)?.flags ?? ts.TypeFlags.Undefined) !== ts.TypeFlags.Undefined;

  /** A value is the list of types that it may have; a scope's also has a partial's arguments. */
  function fieldOf({ types, hash = {} }, field) {
    if (field in hash) return hash[field];
    const key = types.map(({ id }) => id).join();
    if (!fieldsRead.has(key)) fieldsRead.set(key, { types, fields: new Set() });
    fieldsRead.get(key).fields.add(field);
    const found = types.filter((type) => hasField(type, field));
    if (found.length === 0) return undefined;
    return { types: [...new Set(found.flatMap((type) => variantsOf(typeOfField(type, field))))] };
  }

  function walk(program, scopes, file, block) {
    const fault = (node, text) => faults.add(`${file}.hbs:${node.loc.start.line}: ${text}`);
    const valueOf = (node) => {
      if (node.type === "SubExpression") return call(node);
      if (node.type !== "PathExpression" || node.data) return { types: [] };
      const value = node.parts.reduce(
        (owner, part) => owner && fieldOf(owner, part),
        scopes[node.depth],
      );
      if (!value) fault(node, `The view has no ${node.original}.`);
      return value;
    };
    const call = (node) => {
      if (!HELPERS.includes(node.path.original)) fault(node, `${node.path.original} is no helper.`);
      node.params.forEach(valueOf);
      return { types: [] };
    };

    function print(node, before) {
      const { types = [] } = (node.params.length > 0 ? call(node) : valueOf(node.path)) ?? {};
      if (types.some(isObject)) fault(node, `${node.path.original} is no text.`);
      const attribute = /(data-do|data-field)="$/.exec(before?.value ?? "")?.[1];
      if (!attribute) return;
      const texts = types.filter(({ flags }) => flags & ts.TypeFlags.StringLike);
      if (texts.length > 0 && texts.every((type) => type.isStringLiteral())) {
        for (const { value } of texts) names[attribute].add(value);
      } else fault(node, `A ${attribute} needs a type that lists its names.`);
    }

    function enter(node) {
      const helper = node.path.original;
      if (!["if", "unless", "with", "each"].includes(helper)) {
        fault(node, `${helper} is no helper.`);
        return;
      }
      let value = valueOf(node.params[0]);
      if (value && helper === "each") {
        const items = value.types
          .filter(isObject)
          .flatMap((type) => type.getNumberIndexType() ?? type.getStringIndexType() ?? []);
        if (items.length === 0) fault(node, `${node.params[0].original} is no list.`);
        value = items.length > 0 && { types: items.flatMap(variantsOf) };
      }
      if (helper === "if" || helper === "unless") walk(node.program, scopes, file, block);
      else if (value) walk(node.program, [value, ...scopes], file, block);
      if (node.inverse) walk(node.inverse, scopes, file, block);
    }

    function include(node) {
      const partial = node.name.original;
      if (partial === "@partial-block") return block?.();
      const given = node.params[0] ? valueOf(node.params[0]) : scopes[0];
      const pairs = (node.hash?.pairs ?? []).map(({ key, value }) => [key, valueOf(value)]);
      const key = `${partial} ${given?.types.map(({ id }) => id)}`;
      // A partial may include itself.
      if (!given || included.includes(key)) return undefined;
      included.push(key);
      const scope = { ...given, hash: { ...given.hash, ...Object.fromEntries(pairs) } };
      const inner = node.program && (() => walk(node.program, scopes, file, block));
      walk(Handlebars.parse(read(partial)), [scope], partial, inner);
      return included.pop();
    }

    program.body.forEach((node, i) => {
      if (node.type === "MustacheStatement") print(node, program.body[i - 1]);
      if (node.type === "BlockStatement") enter(node);
      if (node.type.startsWith("Partial")) include(node);
      if (node.type !== "ContentStatement") return;
      for (const [, attribute, value] of node.value.matchAll(/(data-do|data-field)="([^"]+)"/g)) {
        names[attribute].add(value);
      }
    });
  }

  walk(Handlebars.parse(read(name)), [{ types: variantsOf(view) }], name);

  // Where one branch of a view misspells a field, the other branch's would satisfy the template.
  for (const { types, fields } of fieldsRead.values()) {
    const literals = types.filter(({ symbol }) => symbol?.flags & ts.SymbolFlags.ObjectLiteral);
    for (const { name: field } of literals.flatMap((type) => type.getProperties())) {
      if (fields.has(field) || literals.every((type) => hasField(type, field))) continue;
      const isReadElsewhere = [...fieldsRead.values()].some((other) => other.fields.has(field));
      if (!isReadElsewhere) faults.add(`${name}.hbs: Nothing shows ${field}.`);
    }
  }
  return { faults: [...faults], names };
}

/** An ESLint rule: each member of `Views` fits its template, and each panel its buttons. */
export const templateTypes = {
  meta: { type: "problem" },
  create(context) {
    const { program, getTypeAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const report = (node, message) => context.report({ node, message });

    function declaredView(name) {
      const file = program.getSourceFile(path.resolve(FOLDER, "../src/ui/templates.ts"));
      const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(file));
      const views = checker.getDeclaredTypeOfSymbol(exported.find((each) => each.name === "Views"));
      const symbol = views.getProperty(name);
      return symbol && checker.getTypeOfSymbol(symbol);
    }

    function checkPanel(node, panel) {
      const name = (node.value.expression ?? node.value).value;
      const view = declaredView(name);
      if (!view) return;
      const { names } = checkTemplate(checker, name, view);
      for (const [record, attribute] of Object.entries(ATTRIBUTES)) {
        const symbol = panel.getProperty(record);
        const handlers = symbol ? checker.getTypeOfSymbol(symbol).getProperties() : [];
        const handled = new Set(handlers.map((each) => each.name));
        for (const each of names[attribute]) {
          if (!handled.delete(each)) report(node, `${attribute}="${each}" is not in ${record}.`);
        }
        for (const each of handled) report(node, `${name}.hbs has no ${attribute}="${each}".`);
      }
    }

    return {
      "TSInterfaceDeclaration[id.name=Views] > * > TSPropertySignature"(node) {
        const { faults } = checkTemplate(checker, node.key.value, declaredView(node.key.value));
        for (const fault of faults) report(node, fault);
      },
      "ObjectExpression > Property[key.name=template]"(node) {
        checkPanel(node, getTypeAtLocation(node.parent));
      },
      "PropertyDefinition[key.name=template]"(node) {
        checkPanel(node, getTypeAtLocation(node.parent.parent));
      },
    };
  },
};
