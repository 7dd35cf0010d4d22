// The control for each kind of field.

import { element } from "../../common/dom";
import { SIDES } from "../geometry";
import { icon } from "../icons";
import type { Field } from "../protocol";
import type { Work } from "../work";
import { pickPicture } from "./picker";
import { spoken } from "./swatch";

const OFF = /^(false|no|off|0)$/i;

export interface Control {
  /** The part that its label names. */
  input: HTMLInputElement | HTMLSelectElement;
  parts: Element[];
  /** `usual` is what holds while there is no value. */
  show(value: string | undefined, usual: string): void;
}

/** Takes a new value, or null for none. */
export type Commit = (value: string | null) => void;

function typed(commit: Commit, properties: Partial<HTMLInputElement> = {}): Control {
  const input = element("input", { type: "text", spellcheck: false, ...properties });
  let isBeingTyped = false;
  input.oninput = () => (isBeingTyped = true);
  input.onblur = () => (isBeingTyped = false);
  input.onchange = () => {
    isBeingTyped = false;
    commit(input.validity.badInput ? input.defaultValue || null : input.value.trim() || null);
  };
  const show = (value = "", usual: string): void => {
    if (!isBeingTyped) input.value = input.defaultValue = value;
    input.placeholder = usual;
  };
  return { input, parts: [input], show };
}

/** A text field with another way to fill it in. */
function assisted(commit: Commit, aid: Element, showAid: (value: string) => void): Control {
  const text = typed(commit);
  const show = (value: string | undefined, usual: string): void => {
    text.show(value, usual);
    showAid(value ?? usual);
  };
  return { input: text.input, parts: [text.input, aid], show };
}

function flag(commit: Commit): Control {
  const input = element("input", { type: "checkbox" });
  let isUsuallyOn = false;
  input.onchange = () => commit(input.checked === isUsuallyOn ? null : String(input.checked));
  const show = (value: string | undefined, usual: string): void => {
    isUsuallyOn = /^(true|yes|on)$/i.test(usual);
    input.checked = value === undefined ? isUsuallyOn : !OFF.test(value);
  };
  return { input, parts: [input], show };
}

function oneOf(choices: string[], commit: Commit): Control {
  const input = element("select", { onchange: () => commit(input.value || null) });
  const show = (value = "", usual: string): void => {
    const values = [...new Set(["", ...choices, value])];
    const optionFor = (each: string): Node =>
      new Option(each ? spoken(each) : `(${usual || "none"})`, each);
    input.replaceChildren(...values.map(optionFor));
    input.value = value;
  };
  return { input, parts: [input], show };
}

function suggested(name: string, choices: string[], commit: Commit): Control {
  const options = choices.map((each) => new Option(spoken(each), each));
  const properties = { className: "aid", ariaLabel: `Choices for ${name}` };
  const list = element("select", { ...properties, onchange: () => commit(list.value) }, ...options);
  return assisted(commit, list, () => (list.selectedIndex = -1));
}

function colour(name: string, commit: Commit): Control {
  const properties = { type: "color", className: "aid", ariaLabel: `Choose the ${name} colour` };
  const well = element("input", { ...properties, onchange: () => commit(well.value) });
  return assisted(commit, well, (value) => {
    const long = value.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
    well.value = /^#[\da-f]{6}$/i.test(long) ? long : "#000000";
  });
}

export function controlFor(field: Field, work: Work, commit: Commit): Control {
  const name = spoken(field.name);
  switch (field.type) {
    case "flag":
      return flag(commit);
    case "text":
      return typed(commit);
    case "number": {
      const [min, max, step] = [field.min, field.max, field.step].map(String);
      return typed(commit, { type: "number", min, max, step });
    }
    case "heading":
      return suggested(name, SIDES, commit);
    case "choice":
      return field.open ? suggested(name, field.choices, commit) : oneOf(field.choices, commit);
    case "colour":
      return colour(name, commit);
    case "picture": {
      const onclick = (): void => pickPicture(work, field.group, field.also, commit);
      const title = "Choose a picture";
      const button = element("button", { className: "aid", title, ariaLabel: title, onclick });
      return assisted(commit, button, (value) =>
        button.replaceChildren(
          work.thumbnails.get(value) ? work.thumbnails.show(value) : icon("down"),
        ),
      );
    }
  }
}
