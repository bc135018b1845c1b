import { byId } from "./dom.ts";
import { download, gamePage } from "./files.ts";
import { linkTo } from "./link.ts";

/** Past it, many chat and mail programs cut a link. */
const LONG_LINK = 2000;

export async function share(text: string, fileName: string, settings: URLSearchParams, hasErrors: boolean): Promise<void> {
  const links = { edit: await linkTo({ purpose: "edit", text, settings }), play: await linkTo({ purpose: "play", text, settings: new URLSearchParams() }) };
  for (const [purpose, link] of Object.entries(links)) {
    const field = byId(`link-${purpose}`, HTMLInputElement);
    const copy = byId(`copy-${purpose}`, HTMLButtonElement);
    field.value = link;
    field.onfocus = () => field.select();
    copy.textContent = "Copy";
    copy.onclick = async () => {
      field.select();
      // The clipboard is there only on a secure host, and only if it is allowed.
      const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
      copy.textContent = isCopied ? "Copied" : "Selected";
    };
  }
  byId("save-game", HTMLElement).onclick = () => download(`${fileName}.html`, "text/html", gamePage(text));
  byId("has-errors", HTMLElement).hidden = !hasErrors;
  byId("is-local", HTMLElement).hidden = location.protocol !== "file:";
  byId("is-long", HTMLElement).hidden = links.edit.length < LONG_LINK;
  byId("sharing", HTMLDialogElement).showModal();
}
