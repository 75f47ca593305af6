// Colours LLVM IR and WAT. Whatever the text is, it only ever becomes text nodes.

// More than this takes the browser too long to lay out at each keystroke, so it stays plain.
const longestPainted = 100_000;

const tokens = new RegExp(
  [
    /(?<comment>\(;.*?;\)|;.*)/,
    /(?<literal>c?"[^"\n]*"|(?<![\w.])-?\d[\w.]*)/,
    /(?<symbol>[@$](?:"[^"\n]*"|[-\w.$]+))/,
    /%[-\w.$]+|[\w.]+:/,
    /(?<type>\b(?:[if]\d+|v128|ptr|void|half|float|double|label)\b(?!\.))/,
    /(?<keyword>\b[a-z_][\w.]*)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

/**
 * @param {string} text
 * @param {number} [total] the length of the whole of which text is a part
 */
export function paint(text, total = text.length) {
  const painted = new DocumentFragment();
  let end = 0;
  for (const match of total > longestPainted ? [] : text.matchAll(tokens)) {
    const kind = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0];
    if (kind) {
      painted.append(text.slice(end, match.index), element("span", kind, match[0]));
      end = match.index + match[0].length;
    }
  }
  painted.append(text.slice(end));
  return painted;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}
