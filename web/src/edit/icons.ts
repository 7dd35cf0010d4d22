// Line drawings on a grid of 24, for buttons and for the plan.

const PATHS = {
  select: "M5 3l14 8-6 2-3 7z",
  room: "M10 20H4V4h16v16h-5M8 8h8v8H8z",
  brush: "M20 4l-9 9 2 2 8-10zM10 14c-4 0-2 5-7 6 6 2 10-1 9-4",
  line: "M4 20L20 4M3 17v4h4M17 3h4v4",
  box: "M4 6h16v12H4zM4 12l6-6M6 18L18 6M13 18l7-7",
  fill: "M8 2l9 9-7 7-7-7 7-7M3 11h14M20 15c-3 4-1 5 0 5s3-1 0-5",
  erase: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h12",
  thin: "M12 2v20M4 6h4M4 12h4M4 18h4M16 6h4M16 12h4M16 18h4",
  height: "M12 3v13M8 7l4-4 4 4M8 12l4 4 4-4M4 21h16",
  stairs: "M3 20h5v-5h5v-5h5V5h3",
  wire: "M3 17h4v4H3zM17 3h4v4h-4zM7 19c10 0 0-14 10-14",
  sample: "M14 6l4 4M16 8L5 19l-1 2M15 7l3-4 3 3-4 3M8 20l-4-4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-4",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 000 10h4",
  play: "M7 4l13 8-13 8z",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  share: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 005 5l3-3M16 13l3-3a3.5 3.5 0 00-5-5l-3 3",
  publish: "M12 16V4M7 9l5-5 5 5M4 15v5h16v-5",
  folder: "M3 5h7l2 3h9v11H3z",
  help: "M8 9a4 4 0 116 3.5c-2 1-2 2-2 3M12 20v.01",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
  rise: "M12 16V4M7 9l5-5 5 5M5 20h14",
  sink: "M12 4v12M7 11l5 5 5-5M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  start: "M12 3l7 17-7-4-7 4z",
  light: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  ambient:
    "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  exit: "M6 21V4h13l-3 4 3 4H6",
  secret: "M8 9a4 4 0 116 3.5c-2 1-2 2-2 3M12 20v.01",
  switch: "M5 20h14M8 20a4 4 0 018 0M13 16l4-9M18 3a2 2 0 100 4 2 2 0 000-4",
  plate: "M3 19h18M6 19v-3h12v3M12 4v8M9 9l3 3 3-3",
  trigger: "M13 2L5 14h6l-1 8 9-13h-6z",
  sign: "M4 5h16v11H4zM8 9h8M8 12h5M12 16v5",
  alcove: "M6 20V10a6 6 0 0112 0v10z",
  teleporter: "M12 12a2 2 0 112-2c0 5-8 5-8 0 0-9 14-9 14 1 0 11-14 12-17 5",
  passage: "M3 5h5v5h5v5h5v5h3",
  hole: "M3 16c0-5 18-5 18 0s-18 5-18 0M12 3v12M9 12l3 3 3-3",
  lift: "M8 9l4-5 4 5M8 15l4 5 4-5",
  waypoint: "M4 12h15M13 6l6 6-6 6",
  marker: "M12 21c-9-9-7-18 0-18s9 9 0 18M12 9v.01",
  key: "M8 8a4 4 0 100 8 4 4 0 000-8M12 12h9v4M17 12v3",
  solid: "M4 4h16v16H4zM4 4l16 16M20 4L4 20",
  passable: "M7 3v5M7 16v5M17 3v5M17 16v5M3 12h18M18 9l3 3-3 3",
  fault: "M12 5v9M12 19v.01",
} as const;

export const ICON_GRID = 24;
export type IconName = keyof typeof PATHS;

/** The icon of that name, or else a marker's. */
export function iconNamed(name: string): IconName {
  return Object.hasOwn(PATHS, name) ? (name as IconName) : "marker";
}

export function iconPath(name: IconName): Path2D {
  return new Path2D(PATHS[name]);
}

export function icon(name: IconName): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = document.createElementNS(namespace, "path");
  svg.setAttribute("viewBox", `0 0 ${ICON_GRID} ${ICON_GRID}`);
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

/** Gives each element of the page's HTML the icon that it names. */
export function fillInIcons(): void {
  for (const holder of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    holder.prepend(icon(iconNamed(holder.dataset.icon ?? "")));
  }
}
