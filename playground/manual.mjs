// The pages of the manual that the Help tab shows, as one piece of HTML.

import { readFileSync } from "node:fs";
import { Marked } from "marked";

const PAGES = ["playground", "language", "grids", "data", "strategies"];

/**
 * As the pages' own links spell it.
 * @param {string} heading
 */
const anchor = (heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");

/** @param {string} page */
function rendered(page) {
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }) {
        return `<h${depth} id="manual-${page}-${depth === 1 ? "" : anchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      link({ href, tokens }) {
        const [file, place = ""] = href.split("#");
        const target = file.replace(/\.md$/, "") || page;
        const text = this.parser.parseInline(tokens);
        return PAGES.includes(target) ? `<a href="#manual-${target}-${place}">${text}</a>` : text;
      },
      image: () => "",
    },
  });
  return marked.parse(readFileSync(`docs/${page}.md`, "utf8"), { async: false });
}

export function manual() {
  return PAGES.map(rendered).join("");
}
