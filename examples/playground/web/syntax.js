// Colours LLVM IR and WAT, with the classes of style.css.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** @type {[RegExp, string | null][]} the first that matches counts */
const tokens = [
  [/^(\(;.*?;\)|;.*)/, "comment"],
  [/^[@$]("[^"]*"|[-\w.$]+)/, "name"],
  [/^([%!#]("[^"]*"|[-\w.$]+)|[\w.]+:)/, null],
  [/^(c?"[^"]*"?|-?\d[\w.]*)/, "literal"],
  [/^([if]\d+|v128|ptr|void|half|float|double|label)(?![\w.])/, "typeName"],
  [/^[a-z_][\w.]*/i, "keyword"],
];

export const syntax = [
  StreamLanguage.define({
    token(stream) {
      const found = tokens.find(([pattern]) => stream.match(pattern));
      if (!found) stream.next();
      return found?.[1] ?? null;
    },
    languageData: { commentTokens: { line: ";" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "comment" },
      { tag: tags.name, class: "symbol" },
      { tag: tags.literal, class: "literal" },
      { tag: tags.typeName, class: "type" },
      { tag: tags.keyword, class: "keyword" },
    ]),
  ),
];
