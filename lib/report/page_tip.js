/* Words about what lies under the pointer, the level and the layers. They all go into the page as
 * text nodes, since names come from maps. */

const MOST_TOLD = 4;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function paragraph(heading, className, lines) {
  const rest = lines.filter(Boolean).map((line) => element("span", "", line));
  return element("p", "", element("b", className, heading), ...rest);
}

function wordsForType(type) {
  return type.name === type.class ? type.name : `${type.name} (${type.class})`;
}

/** Findings count the map's tiles, which differ from cells if they are smaller or it is cropped. */
function wordsForTile(level, x, y) {
  const [left, top, across, down] = level.grid ?? [0, 0, 1, 1];
  const tile = (first, count, pixel) => first + Math.floor((pixel * count) / level.cell);
  const differs = left || top || across > 1 || down > 1;
  return differs && `tile ${tile(left, across, x)},${tile(top, down, y)} in Tiled`;
}

function tellCell(level, x, y) {
  const [column, row] = [x, y].map((pixel) => Math.floor(pixel / level.cell));
  if (column < 0 || row < 0 || column >= level.width || row >= level.height) {
    return [];
  }
  const at = row * level.width + column;
  const metatile = level.cells && metatileAt(level, column, row);
  const quarters = metatile?.quarters.map((quarter) => quarter.name);
  const bits = level.reach?.[at];
  const reach = bits & PIT ? "no way out" : bits & REACHABLE ? "reachable" : "out of reach";
  const lines = [
    `pixel ${Math.floor(x)},${Math.floor(y)}${metatile ? `, metatile ${level.cells[at]}` : ""}`,
    wordsForTile(level, x, y),
    new Set(quarters).size > 1 && `quarters: ${quarters.join(", ")}`,
    level.load && `${level.load[at]} of ${game.slots} slots in use`,
    level.reach && reach,
  ];
  const type = metatile && game.hasTypes ? `: ${wordsForType(metatile.type)}` : "";
  return [paragraph(`cell ${column},${row}${type}`, "", lines)];
}

function tellObject(object, row) {
  const size = object.width || object.height ? `, ${object.width}×${object.height}` : "";
  return paragraph(object.type, "", [
    `row ${row}, at ${object.x},${object.y}${size}${object.mirrored ? ", facing left" : ""}`,
    object.rotation && `turned ${object.rotation}°`,
    ...Object.entries(object.properties).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
  ]);
}

function tellFinding(finding) {
  const words = finding.item.querySelector("span");
  const rule = words.querySelector("code").textContent;
  return paragraph(rule, finding.severity, [words.firstChild.textContent]);
}

/** Paragraphs about all that lies at a point of the screen. */
function tell(view, level, layers, [x, y]) {
  const under = (box) => {
    const [left, top, width, height] = view.boxOnScreen(box);
    return x >= left && x < left + width && y >= top && y < top + height;
  };
  const objects = layers.objects ? level.objects.filter((object) => under(boxOf(object))) : [];
  const findings = layers.findings ? level.findings.filter(({ areas }) => areas.some(under)) : [];
  return [
    ...tellCell(level, ...view.toLevel(x, y)),
    ...objects.slice(0, MOST_TOLD).map((one) => tellObject(one, level.objects.indexOf(one))),
    ...findings.slice(0, MOST_TOLD).map(tellFinding),
  ];
}

function tellLevel(level) {
  const count = level.objects.length;
  const facts = [
    ` ${level.width}×${level.height} cells, ${count} object${count === 1 ? "" : "s"}. `,
    level.notRun && `The engine was not run on it: ${level.notRun}. `,
  ];
  const verdict = level.verdict
    ? [element("b", level.verdict, level.verdict), `: ${level.reason}.`]
    : [];
  return [element("b", "", element("bdi", "", level.name)), ...facts, ...verdict];
}

function loadKeys(level) {
  const keys = new Map();
  for (let load = Math.min(level.mostLoad, game.slots + 1); load > 1; load--) {
    keys.set(loadColor(load), `${load > game.slots ? "over " + game.slots : "from " + load} slots`);
  }
  return [...keys].map(([color, words]) => [words, color]).reverse();
}

/** What each colour on the canvas means. */
function tellColors(view, level, layers) {
  const contours = [
    [level.cell * view.scale < CONTOUR_CELL ? "floor (zoom in)" : "floor", LINE_COLORS.floor],
    ["ceiling", LINE_COLORS.ceiling],
  ];
  const keys = [
    ...(layers.types ? Object.entries(TYPE_COLORS) : []),
    ...(layers.contours ? contours : []),
    ...(layers.load ? loadKeys(level) : []),
    ...(layers.reach ? Object.entries(REACH_COLORS) : []),
    ...(layers.path ? [["the player's feet", LINE_COLORS.path]] : []),
  ];
  return keys.map(([words, color]) => {
    const swatch = element("i", "");
    swatch.style.background = cssColor(color);
    return element("span", "", swatch, words);
  });
}

