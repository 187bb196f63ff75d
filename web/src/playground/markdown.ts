import { box, element } from "../dom";

/** The little Markdown that the language server writes: fences, paragraphs, code and bold. */
export function renderMarkdown(markdown: string): HTMLElement {
  const blocks = markdown
    .split(/^(`{3,}).*\n([^]*?)\n\1$/m)
    .flatMap((part, index): HTMLElement[] => {
      if (index % 3 === 2) return [element("pre", {}, part)];
      const paragraphs = index % 3 === 0 ? part.split(/\n{2,}/).map((text) => text.trim()) : [];
      return paragraphs
        .filter((text) => !/^-*$/.test(text))
        .map((text) => element("p", {}, ...inline(text)));
    });
  return box("reference", ...blocks);
}

function inline(text: string): (Node | string)[] {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0)
      return part.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1").replace(/\\([^\w\s])/g, "$1");
    return part.startsWith("`")
      ? element("code", {}, part.slice(1, -1))
      : element("b", {}, part.slice(2, -2));
  });
}
