import { byId } from "../../common/dom";
import { messageOf } from "../../common/errors";
import { readPicked } from "../../common/gathering";
import type { Given } from "../../common/wasm";
import { fileName } from "../../play/names";
import { listenForFiles } from "../../play/ui/dropping";
import type { Desk } from "../desk";
import { isForPage } from "../ui/keys";
import type { Palette } from "../ui/palette";
import type { Opener } from "./opener";

const PICTURE = /\.(png|jpe?g|gif|bmp|tga|xpm|webp|svg|avif|tiff?)$/i;
/** What comes with a pack of pictures, and is no map. */
const PAPERS =
  /^(licen[cs]e|read.?me|credits|copying|authors)\b|\.(md|pdf|url|html?|xcf|psd|ase(prite)?)$/i;

/** Takes files that are dropped, picked or pasted. Pictures alone join the level, and all else opens. */
export function listenForOwnFiles({ work, toasts }: Desk, opener: Opener, palette: Palette): void {
  const addPictures = (files: Given[]): void => {
    const refusals: string[] = [];
    for (const { path, bytes } of files) {
      try {
        palette.chooseOwn(work.addPicture(fileName(path), bytes) ?? "");
      } catch (fault) {
        refusals.push(messageOf(fault));
      }
    }
    if (refusals.length > 0) toasts.warn("unopened", `Not added: ${refusals.join("\n")}`);
  };

  const take = (reading: Promise<Given[]>): void => {
    toasts.dismiss("unopened");
    reading
      .then(async (files) => {
        byId("opening", HTMLDialogElement).close();
        const wanted = files.filter(({ path }) => !PAPERS.test(fileName(path)));
        const arePictures = wanted.length > 0 && wanted.every(({ path }) => PICTURE.test(path));
        if (arePictures) addPictures(wanted);
        else await opener.openFiles(files);
      })
      .catch((fault: unknown) =>
        toasts.warn("unopened", `That cannot be read: ${messageOf(fault)}`),
      );
  };

  listenForFiles(take);
  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length > 0 && isForPage(event)) take(readPicked(files));
  });
}
