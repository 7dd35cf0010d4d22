// The small controls in the bar over the plan.

import { element } from "../../common/dom";

export function choice<Value extends string>(
  label: string,
  names: Record<Value, string>,
  value: Value,
  take: (value: Value) => void,
): HTMLElement {
  const options = Object.entries<string>(names).map(([value, name]) => new Option(name, value));
  const select = element("select", { onchange: () => take(select.value as Value) }, ...options);
  select.value = value;
  return element("label", {}, label, select);
}

export function tick(
  label: string,
  title: string,
  checked: boolean,
  take: (isOn: boolean) => void,
): HTMLElement {
  const box = element("input", { type: "checkbox", checked, onchange: () => take(box.checked) });
  return element("label", { title }, box, label);
}
