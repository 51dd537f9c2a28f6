/* Ties the page's controls to the canvas. */

const byId = (id) => document.getElementById(id);
const canvas = byId("map");
const levelInputs = [...byId("levels").querySelectorAll("input")];
const layerInputs = [...byId("layers").querySelectorAll("input")];

const state = {
  level: null,
  /** The level that was last chosen, and the promise that it shows. */
  wanted: null,
  /** The finding that was last gone to. */
  chosen: null,
  /** The point of the canvas that the tip is about. */
  pointer: null,
  /** Kept from frame to frame, to spare the collector. */
  image: null,
  drawDue: false,
};
const view = new View(askForDrawing);

/** Which layers are on, by name. */
function layersOn() {
  return Object.fromEntries(layerInputs.map((box) => [box.name, box.checked && !box.disabled]));
}

function showTip() {
  const { level, pointer } = state;
  const tip = byId("tip");
  tip.replaceChildren(...(level && pointer ? tell(view, level, layersOn(), pointer) : []));
  tip.hidden = !tip.hasChildNodes();
  if (!tip.hidden) {
    const beside = (at, size, room) =>
      `${Math.max(at + MARGIN + size < room ? at + MARGIN : at - MARGIN - size, 0)}px`;
    tip.style.left = beside(pointer[0], tip.offsetWidth, view.width);
    tip.style.top = beside(pointer[1], tip.offsetHeight, view.height);
  }
}

function point(pointer) {
  state.pointer = pointer;
  showTip();
}

/** With the keyboard, a cross at the centre stands in for the pointer. */
function drawCross(context) {
  const [x, y] = [view.width / 2, view.height / 2];
  context.beginPath();
  context.rect(x - 8, y, 16, 0);
  context.rect(x, y - 8, 0, 16);
  strokeEdged(context, LINE_COLORS.object, 1);
}

function draw() {
  const { level } = state;
  const layers = layersOn();
  const context = canvas.getContext("2d");
  const sharp = (side) => Math.max(Math.round(side * devicePixelRatio), 1);
  const [width, height] = [sharp(view.width), sharp(view.height)];
  if (state.image?.width !== width || state.image.height !== height) {
    Object.assign(canvas, { width, height });
    state.image = new ImageData(width, height);
  }
  paintCells(state.image, level, layers, ...view.toLevel(0, 0), view.scale * devicePixelRatio);
  context.putImageData(state.image, 0, 0);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  drawOverlays(context, view, level, layers, state.chosen);
  if (canvas.matches(":focus-visible")) {
    drawCross(context);
  }
  byId("scale").textContent = `${Number((view.scale * 100).toPrecision(view.scale < 1 ? 2 : 3))}%`;
  byId("legend").replaceChildren(...tellColors(view, level, layers));
  canvas.setAttribute("aria-busy", level.index !== state.wanted.index);
  showTip();
}

function askForDrawing() {
  canvas.setAttribute("aria-busy", true);
  if (state.level && !state.drawDue) {
    state.drawDue = true;
    requestAnimationFrame(() => {
      state.drawDue = false;
      draw();
    });
  }
}

/** Greys out the layers that the level has nothing for. */
function offerLayers(level) {
  const { cells, load, reach, path } = level;
  const [types, contours] = [cells && game.hasTypes, cells && game.hasContours];
  const has = { art: cells, types, contours, objects: level.objects.length, load, reach, path };
  for (const box of layerInputs) {
    box.disabled = box.name in has && !has[box.name];
  }
}

function filterFindings() {
  for (const finding of game.findings) {
    finding.item.hidden = byId("only-here").checked && finding.level !== state.level?.index;
  }
}

/** Scrolls the list of levels, and not the page, until the label shows. */
function reveal(label) {
  const list = byId("levels");
  const [inner, outer] = [label, list].map((node) => node.getBoundingClientRect());
  list.scrollTop += clamp(0, inner.bottom - outer.bottom, inner.top - outer.top);
  list.scrollLeft += clamp(0, inner.right - outer.right, inner.left - outer.left);
}

async function openLevel(index) {
  canvas.setAttribute("aria-busy", true);
  const level = await readLevel(index);
  /* Another may have been chosen while this one was unpacked. */
  if (state.wanted.index === index) {
    state.level = level;
    view.whole = [0, 0, level.width * level.cell, level.height * level.cell];
    view.fit();
    offerLayers(level);
    filterFindings();
    byId("verdict").replaceChildren(...tellLevel(level));
  }
}

function showLevel(index) {
  levelInputs[index].checked = true;
  reveal(levelInputs[index].parentNode);
  if (state.wanted?.index !== index) {
    state.wanted = { index, opened: openLevel(index) };
  }
  return state.wanted.opened;
}

function linkTo(level) {
  return `#level=${encodeURIComponent(level.name)}`;
}

/** Also puts the level into the address, so that a link can lead to it. */
function chooseLevel(index) {
  location.replace(linkTo(game.levels[index]));
  return showLevel(index);
}

function showLinkedLevel() {
  const linked = game.levels.findIndex((level) => linkTo(level) === location.hash);
  return showLevel(Math.max(linked, 0));
}

async function goToFinding(finding) {
  state.chosen?.item.firstChild.removeAttribute("aria-current");
  finding.item.firstChild.setAttribute("aria-current", true);
  state.chosen = finding;
  layerInputs.find((box) => box.name === "findings").checked = true;
  await chooseLevel(finding.level);
  view.goTo(finding.areas[0] ?? view.whole);
  byId("frame").scrollIntoView({ block: "nearest" });
}

function takeKey(event) {
  if (!state.level || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const turn = { PageUp: -1, PageDown: 1 }[event.key];
  const layer = layerInputs[Number(event.key) - 1];
  if (turn) {
    chooseLevel(clamp(state.wanted.index + turn, 0, levelInputs.length - 1));
  } else if (layer) {
    layer.click();
  } else if (moveByKey(view, event, state.level.cell)) {
    state.pointer = [view.width / 2, view.height / 2];
  } else {
    return;
  }
  event.preventDefault();
}

function listen() {
  levelInputs.forEach((input, index) => input.addEventListener("change", () => chooseLevel(index)));
  game.findings.forEach((finding) =>
    finding.item.querySelector("button")?.addEventListener("click", () => goToFinding(finding)),
  );
  byId("layers").addEventListener("change", askForDrawing);
  byId("only-here").addEventListener("change", filterFindings);
  byId("zoom-in").addEventListener("click", () => view.zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => view.zoom(1 / ZOOM_STEP));
  byId("fit").addEventListener("click", () => view.fit());
  canvas.addEventListener("keydown", takeKey);
  canvas.addEventListener("focus", askForDrawing);
  canvas.addEventListener("blur", () => {
    state.pointer = null;
    askForDrawing();
  });
  followPointers(canvas, view, point);
  addEventListener("hashchange", showLinkedLevel);
  new ResizeObserver(() => view.resize(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
}

/* An open frame holds the page's load back, so that a screenshot or a print of it has the level. */
async function beforeLoad(work) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.hidden = true;
  frame.contentDocument.open();
  try {
    await work();
  } finally {
    frame.contentDocument.close();
    frame.remove();
  }
}

async function start() {
  const items = byId("findings").querySelectorAll("li");
  game.findings.forEach((finding, index) => (finding.item = items[index]));
  listen();
  await showLinkedLevel();
  byId("notice").hidden = true;
}

if (game.levels.length) {
  beforeLoad(start);
} else {
  byId("viewer").hidden = true;
}
