import ts from "typescript";

const PREFIX = "ZONES_AND_ODDS.";

/** The section of `lang` that a function's first argument is a key in. */
function sectionOf(call) {
  const name = call.expression.getText().split(".").at(-1);
  if (["say", "sayCount", "english", "quote"].includes(name)) return "";
  if (name === "Refusal" || name.startsWith("refuse")) return "Refusal.";
  return name === "note" ? "Note." : undefined;
}

/** The texts that an expression can give, with "*" for each hole of a template. */
function textsOf(node) {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf);
  if (!ts.isTemplateExpression(node)) return [];
  return node.templateSpans.reduce(
    (starts, { expression, literal }) => {
      const holes = textsOf(expression);
      return starts.flatMap((start) =>
        (holes.length > 0 ? holes : ["*"]).map((hole) => start + hole + literal.text),
      );
    },
    [node.head.text],
  );
}

/** The placeholders that a call fills, or `undefined` if they cannot be read from it. */
function filledBy(call) {
  const counts = call.expression.getText() === "sayCount";
  const data = call.arguments[counts ? 2 : 1];
  if (data && (!ts.isObjectLiteralExpression(data) || data.properties.some(ts.isSpreadAssignment)))
    return undefined;
  return [...(counts ? ["count"] : []), ...(data?.properties.map(({ name }) => name.text) ?? [])];
}

/**
 * `asked` holds the keys that a file is seen to look up, as `{ key, filled }`. `mentioned` holds
 * all of its strings, since a code may reach its lookup through a variable.
 */
export function keyUses(file, text) {
  if (file.endsWith(".hbs") || file.endsWith(".html")) {
    const keys = [...text.matchAll(/\bsay "([\w.-]+)"/g)].map(([, key]) => key);
    return { asked: keys.map((key) => ({ key, filled: [] })), mentioned: [] };
  }
  const [asked, mentioned] = [[], []];
  (function visit(node) {
    if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && node.arguments?.length > 0) {
      const section = sectionOf(node);
      const direct = /^(say|sayCount|english|quote|Refusal|note)$/.test(node.expression.getText());
      const keys = section === undefined ? [] : textsOf(node.arguments[0]);
      for (const key of keys)
        asked.push({ key: section + key, filled: direct ? filledBy(node) : undefined });
    } else if (!ts.isConditionalExpression(node)) {
      for (const string of textsOf(node)) {
        if (string.startsWith(PREFIX) && string !== PREFIX)
          asked.push({ key: string.slice(PREFIX.length) });
        else mentioned.push(string);
      }
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return { asked, mentioned };
}
