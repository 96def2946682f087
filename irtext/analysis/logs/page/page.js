"use strict";
// Whatever comes from the log reaches the page as a text node, and never as markup.
//
// runs     One for each dump. `old` and `new` are numbers of texts, and `diff` that of a diff.
// texts    Each is a list of numbers of lines.
// lines    [string, origin or -1, ...pairs]. A pair is the string of a value or block that the line
//          names, and how many lines further up that is defined.
// origins  ["file:line", the text of that line or ""]
// diffs    Each is a list of [kind, old line, new line, count, note, old marks, new marks]. Line 0
//          is none. Marks are offsets at which marking starts and stops.
const byId = (id) => document.getElementById(id);
const { runs, texts, lines, strings, origins, diffs, firstLine } = JSON.parse(byId("data").text);
const links = [...document.querySelectorAll(".pass")];
const [pane, search] = [byId("ir"), byId("search")];

const CONTEXT = 3;
const ROWS_IN_A_BATCH = 80;
const ROW_HEIGHT = 19;
const LONGEST_COLOURED_LINE = 20000;

let run; // the pass at hand
let rows = []; // all of its rows
let items = []; // those that are shown, and the folds between them
let cursor = -1; // the item that n and p have reached
let selection = null; // {side, number, name, homes, origin}
let query = null; // {pattern, isHit: for each string}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const sides = () => ("diff" in run ? ["old", "new"] : ["new"]);
const sideOf = (code) => (code.classList.contains("old") ? "old" : "new");
const lineOf = (text, number) => (number ? lines[texts[text][number - firstLine]] : undefined);
const lineAt = (side, number) => lineOf(run[side], number);

/** The line on which a name that this line mentions is defined. */
function homeOf(side, number, name) {
  const line = lineAt(side, number) ?? [];
  for (let at = 2; at < line.length; at += 2) {
    if (strings[line[at]] === name) return number - line[at + 1];
  }
  return null;
}

// Rows

function rowsOf(run) {
  if (!("diff" in run)) {
    const all = texts[run.new].map((_, at) => ({ kind: "same", new: at + firstLine }));
    const isLocation = (row) => /^#loc\d* = /.test(strings[lineOf(run.new, row.new)[0]]);
    return byId("locations").checked ? all : all.filter((row) => !isLocation(row));
  }
  const found = [];
  let vacant = 0; // added lines move up beside the removed ones just before them
  for (const [kind, old, now, count, note, oldMarks, newMarks] of diffs[run.diff]) {
    for (let at = 0; at < count; at++) {
      if (kind === "added" && vacant) {
        Object.assign(found.at(-vacant--), { kind: "changed", new: now + at });
        continue;
      }
      vacant = kind === "removed" ? vacant + 1 : 0;
      const [notes, marks] = [{ [now ? "new" : "old"]: note }, { old: oldMarks, new: newMarks }];
      found.push({ kind, old: old && old + at, new: now && now + at, notes, marks });
    }
  }
  return found;
}

const hasHit = (row) => query && sides().some((side) => query.isHit[lineAt(side, row[side])?.[0]]);
const hasSelection = (row, side) =>
  selection?.homes[side] && homeOf(side, row[side], selection.name) === selection.homes[side];

function itemsOf(rows) {
  if (byId("every-line").checked || !("diff" in run)) return rows;
  const isShown = rows.map((row) => row.isUnfolded || hasHit(row));
  rows.forEach((row, at) => {
    if (row.kind !== "same") isShown.fill(true, Math.max(at - CONTEXT, 0), at + CONTEXT + 1);
  });
  const found = [];
  rows.forEach((row, at) => {
    if (isShown[at]) found.push(row);
    else if (found.at(-1)?.folded) found.at(-1).folded.push(row);
    else found.push({ folded: [row] });
  });
  return found.flatMap((item) => (item.folded?.length <= CONTEXT ? item.folded : [item]));
}

// One line

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>//.*)`,
    String.raw`(?<value>[%^][\w$.-]+)`,
    String.raw`(?<symbol>@(?:[\w$.]+|"(?:[^"\\]|\\.)*"))`,
    String.raw`(?<location> ?\bloc\()`,
    String.raw`(?<alias>[!#][A-Za-z_][\w$-]*(?![\w$.<-]))`,
    String.raw`(?<type>[!#][\w$.-]+|\b(?:tensor|memref|vector|complex|tuple|index|none|[su]?i\d+|[bt]?f\d+\w*)\b(?!\.))`,
    String.raw`(?<literal>"(?:[^"\\]|\\.)*"|-?\b\d[\w.?]*(?:(?<=e)[-+]\d+)?)`,
    String.raw`(?<word>[A-Za-z_][\w$.]*)`,
  ].join("|"),
  "g",
);
const BEFORE_THE_NAME = /^\s*(?:%[^=]*= )?/;

function endOfBrackets(text, start) {
  const brackets = /"(?:[^"\\]|\\.)*"|[()]/g;
  brackets.lastIndex = start;
  for (let depth = 0, found; (found = brackets.exec(text)); ) {
    depth += (found[0] === "(") - (found[0] === ")");
    if (!depth) return brackets.lastIndex;
  }
  return text.length;
}

/** Each is [start, end, kind]. Together they cover the text. */
function tokensOf(text) {
  const tokens = [];
  const name = BEFORE_THE_NAME.exec(text)[0].length;
  let position = (TOKEN.lastIndex = 0);
  for (let found; position < LONGEST_COLOURED_LINE && (found = TOKEN.exec(text)); ) {
    let kind = Object.keys(found.groups).find((each) => found.groups[each]);
    if (kind === "location") TOKEN.lastIndex = endOfBrackets(text, TOKEN.lastIndex - 1);
    const isName = found.index === name && /^["a-z]/.test(found[0]);
    if (isName) kind = "op";
    if (kind === "word") continue;
    tokens.push([position, found.index, ""], [found.index, TOKEN.lastIndex, kind]);
    position = TOKEN.lastIndex;
  }
  return [...tokens, [position, text.length, ""]];
}

const isWithin = (bounds, offset) => bounds.filter((bound) => bound <= offset).length % 2 === 1;

function codeOf(row, side) {
  const number = row[side];
  const text = strings[lineAt(side, number)[0]];
  const marks = row.marks?.[side] ?? [];
  const matches = query ? [...text.matchAll(query.pattern)].slice(0, 200) : [];
  const hits = matches.flatMap((found) => [found.index, found.index + found[0].length]);
  const code = element("div", `code ${side}`);
  code.style.setProperty("--hang", `${Math.min(text.search(/\S|$/) + 4, 28)}ch`);
  for (const [start, end, kind] of tokensOf(text)) {
    const inner = [...marks, ...hits].filter((cut) => start < cut && cut < end);
    const isWanted = byId("locations").checked || hits.some((cut) => start < cut && cut <= end);
    if (start === end || (kind === "location" && !isWanted)) continue;
    const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
    const parts = cuts.slice(1).map((stop, at) => {
      const style = `${isWithin(marks, cuts[at]) ? "mark" : ""} ${isWithin(hits, cuts[at]) ? "hit" : ""}`;
      const part = text.slice(cuts[at], stop);
      return style === " " ? part : element("span", style, part);
    });
    code.append(...(kind ? [element("span", kind, ...parts)] : parts));
  }
  if (row.notes?.[side]) code.append(element("span", "note", row.notes[side]));
  return code;
}

function nodeOf(item, index) {
  let node;
  if (item.folded) {
    node = element("button", "fold", `⋯ ${counted(item.folded.length, "line")} the same   ${headingOf(item)}`);
  } else {
    node = element("div", `row ${item.kind}`);
    for (const side of sides()) {
      if (lineAt(side, item[side])) node.append(element("div", `number ${side}`, item[side]), codeOf(item, side));
      else node.append(element("div", `number ${side} absent`), element("div", "absent"));
    }
  }
  node.dataset.index = index;
  return node;
}

/** The function in which a fold ends. */
function headingOf(fold) {
  const indentation = (text) => text.search(/\S|$/);
  let floor = Infinity;
  for (let number = fold.folded.at(-1).new + 1; number >= firstLine; number--) {
    const text = strings[lineAt("new", number)?.[0]] ?? "";
    if (!text || /^\s*[\^}]/.test(text) || indentation(text) >= floor) continue;
    const found = floor < Infinity && /^\s*([\w.]+)(?: \w+)* (@[\w$.]+)/.exec(text);
    if (found) return `${found[1]} ${found[2]}`;
    floor = indentation(text);
  }
  return "";
}

// The pane. Rows are made in batches as they come near, so a vast dump opens as fast as a small one.

const watcher = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && fill(entry.target)),
  { root: pane, rootMargin: "1000px" },
);

function fill(batch) {
  if (batch.firstChild) return;
  const start = Number(batch.dataset.start);
  batch.append(...items.slice(start, start + ROWS_IN_A_BATCH).map((item, at) => nodeOf(item, start + at)));
  batch.style.height = "";
  light(batch);
}

function nodeAt(index) {
  const batch = pane.children[Math.floor(index / ROWS_IN_A_BATCH)];
  fill(batch);
  return batch.children[index % ROWS_IN_A_BATCH];
}

/** `anchor` is a row and how far below the pane's top it should be. */
function draw(anchor) {
  items = itemsOf(rows);
  cursor = -1;
  watcher.disconnect();
  pane.replaceChildren();
  pane.className = "diff" in run ? "" : "single";
  for (let start = 0; start < items.length; start += ROWS_IN_A_BATCH) {
    const batch = pane.appendChild(element("div", ""));
    batch.dataset.start = start;
    batch.style.height = `${Math.min(items.length - start, ROWS_IN_A_BATCH) * ROW_HEIGHT}px`;
    watcher.observe(batch);
  }
  if (!items.length) return;
  const index = anchor ? items.findIndex((it) => it === anchor.row || it.folded?.includes(anchor.row)) : 0;
  pane.scrollTop += depthOf(nodeAt(Math.max(index, 0))) - (anchor?.depth ?? 0);
}

const depthOf = (node) => node.getBoundingClientRect().top - pane.getBoundingClientRect().top;

function anchorAt(node = [...pane.querySelectorAll("[data-index]")].find((each) => depthOf(each) >= 0)) {
  const item = items[node?.dataset.index];
  return item && { row: item.folded?.[0] ?? item, depth: depthOf(node) };
}

function moveCursor(index) {
  if (index < 0) return;
  pane.querySelector(".cursor")?.classList.remove("cursor");
  const node = nodeAt((cursor = index));
  node.classList.add("cursor");
  const depth = depthOf(node);
  if (depth < 0 || depth > pane.clientHeight * 0.7) pane.scrollTop += depth - pane.clientHeight / 3;
}

/** To the next match while there is a search, and otherwise to the next change. */
function stepWithin(direction) {
  const isChange = (item) => item?.kind && item.kind !== "same";
  const isStop = (item, at) => (query ? !item.folded && hasHit(item) : isChange(item) && !isChange(items[at - 1]));
  moveCursor(
    direction > 0
      ? items.findIndex((item, at) => at > cursor && isStop(item, at))
      : items.findLastIndex((item, at) => at < cursor && isStop(item, at)),
  );
}

// A value, its uses and its source line

function light(within) {
  for (const code of within.querySelectorAll(".code")) {
    const row = items[code.parentNode.dataset.index];
    const side = sideOf(code);
    const isKin = selection?.origin >= 0 && lineAt(side, row[side])[1] === selection.origin;
    code.previousSibling.classList.toggle("kin", isKin);
    let isFirst = row[side] === selection?.homes[side];
    const mentions = Boolean(hasSelection(row, side));
    for (const value of code.querySelectorAll(".value")) {
      const isLit = mentions && value.textContent === selection.name;
      value.classList.toggle("lit", isLit);
      value.classList.toggle("definition", isLit && isFirst);
      isFirst &&= !isLit;
    }
  }
}

function select(node, side, name) {
  const number = items[node.dataset.index][side];
  const home = name && homeOf(side, number, name);
  const origin = lineAt(side, home || number)[1];
  selection = { name, homes: { [side]: home }, origin };
  const told = [];
  if (home) {
    const users = rows.filter((row) => hasSelection(row, side));
    const uses = texts[run[side]].filter((_, at) => homeOf(side, at + firstLine, name) === home).length - 1;
    told.push(element("code", "", name), element("span", "", `defined on line ${home}, used on ${counted(uses, "line")}`));
    const anchor = anchorAt(node);
    const isFolded = items.some((item) => item.folded?.some((row) => hasSelection(row, side)));
    users.forEach((row) => (row.isUnfolded = true));
    if (isFolded) draw(anchor);
  }
  if (origin >= 0) told.push(element("span", "origin", origins[origin][0]), element("code", "", origins[origin][1]));
  byId("selection").replaceChildren(...told);
  light(pane);
}

function spellOut(side, alias) {
  deselect();
  const all = texts[run[side]].map((line) => strings[lines[line][0]]);
  byId("selection").append(element("code", "", all.find((text) => text.startsWith(`${alias} = `)) ?? alias));
}

function deselect() {
  selection = null;
  byId("selection").replaceChildren();
  light(pane);
}

pane.addEventListener("click", ({ target }) => {
  const node = target.closest("[data-index]");
  const code = target.closest(".code");
  if (items[node?.dataset.index]?.folded) {
    items[node.dataset.index].folded.forEach((row) => (row.isUnfolded = true));
    draw(anchorAt(node));
  } else if (code && getSelection().isCollapsed) {
    const [side, alias] = [sideOf(code), target.closest(".alias")];
    if (alias) spellOut(side, alias.textContent);
    else select(node, side, target.closest(".value")?.textContent);
  } else if (!code) {
    deselect();
  }
});

// The passes

function chipsOf(tally) {
  return tally.flatMap((counts, at) =>
    counts.map(([name, count]) => {
      const chip = element("i", ["added", "removed", "changed"][at], `${"+−~"[at]}${count} ${name}`);
      chip.onclick = () => find((search.value = name));
      return chip;
    }),
  );
}

function show(index) {
  links[runs.indexOf(run)]?.removeAttribute("aria-current");
  run = runs[index];
  const link = links[index];
  link.setAttribute("aria-current", "true");
  link.closest("details")?.setAttribute("open", "");
  link.scrollIntoView({ block: "nearest" });
  const failure = run.failed ? [element("b", "", "failed")] : [];
  byId("title").replaceChildren(run.title, element("small", "", run.target), ...failure);
  const about = [`dump ${index + 1}`, `line ${run.line} of the log`, run.name, strings[run.options]];
  byId("about").textContent = about.filter((each) => each && each !== run.title).join(" · ");
  byId("tally").replaceChildren(...(run.tally ? chipsOf(run.tally) : [run.remark]));
  byId("messages").textContent = run.messages.join("\n");
  rows = rowsOf(run);
  selection = null;
  byId("selection").replaceChildren();
  draw();
  if (query || byId("every-line").checked) stepWithin(1);
}

function go(index) {
  if (index < 0) return;
  show(index);
  history.replaceState(null, "", `#${index + 1}`);
}

function stepAcross(direction, isEveryDump) {
  const here = runs.indexOf(run);
  const isStop = (link) => isEveryDump || (query ? !link.hidden : link.matches(".notable, #passes > .pass"));
  go(
    direction > 0
      ? links.findIndex((link, at) => at > here && isStop(link))
      : links.findLastIndex((link, at) => at < here && isStop(link)),
  );
}

// Search. It keeps the passes that have the words in their name or in a line that they changed.

function remarkOnHits(each, isFirst) {
  const count = (text) => texts[text].reduce((sum, line) => sum + query.isHit[lines[line][0]], 0);
  const after = (query.counts[each.new] ??= count(each.new));
  if (!("diff" in each)) return after && isFirst ? "already there" : "";
  const before = (query.counts[each.old] ??= count(each.old));
  const isHit = (side, number) => query.isHit[lineOf(each[side], number)?.[0]];
  const touches = ([kind, old, now, rows]) =>
    kind !== "same" &&
    Array.from({ length: rows }).some((_, at) => isHit("old", old && old + at) || isHit("new", now && now + at));
  if (!((before || after) && (isFirst || diffs[each.diff].some(touches)))) return "";
  return before === after ? counted(after, "line") : `${before} → ${counted(after, "line")}`;
}

function find(words) {
  const flags = words === words.toLowerCase() ? "i" : "";
  const source = words.replace(/[^\w\s]/g, (each) => (each > "~" ? each : `\\${each}`));
  const pattern = new RegExp(source, flags);
  query = words.trim() && { pattern: new RegExp(source, `g${flags}`), counts: [] };
  if (query) query.isHit = strings.map((each) => pattern.test(each));
  let isFirst = true;
  runs.forEach((each, at) => {
    const remark = query ? remarkOnHits(each, isFirst) : "";
    isFirst &&= !remark;
    links[at].querySelector(".hits").textContent = remark;
    links[at].hidden = Boolean(query) && !remark && ![each.title, each.name, each.target].some((it) => pattern.test(it));
  });
  byId("passes").classList.toggle("searching", Boolean(query));
  for (const group of document.querySelectorAll("details")) {
    group.open = Boolean(query || group.querySelector("[aria-current]"));
  }
  const found = links.filter((link) => !link.hidden).length;
  byId("found").textContent = query ? `${counted(found, "dump")}; Enter goes to the next` : "";
  draw(anchorAt());
  if (query) stepWithin(1);
}

// Keys

function toggle(box) {
  box.checked = !box.checked;
  box.onchange();
}

function clear() {
  if (query) find((search.value = ""));
  deselect();
  pane.focus();
}

const KEYS = {
  j: () => stepAcross(1),
  k: () => stepAcross(-1),
  ArrowRight: () => stepAcross(1),
  ArrowLeft: () => stepAcross(-1),
  J: () => stepAcross(1, true),
  K: () => stepAcross(-1, true),
  n: () => stepWithin(1),
  p: () => stepWithin(-1),
  a: () => toggle(byId("every-line")),
  l: () => toggle(byId("locations")),
  "/": () => search.select(),
  Escape: clear,
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  let action = event.target !== search || event.key === "Escape" ? KEYS[event.key] : null;
  if (event.target === search && event.key === "Enter") {
    action = () => {
      const here = runs.indexOf(run);
      stepAcross(event.shiftKey ? -1 : 1);
      if (runs[here] === run && !event.shiftKey) go(links.findIndex((link) => !link.hidden));
    };
  }
  if (action) {
    event.preventDefault();
    action();
  }
});

search.oninput = () => find(search.value);
byId("every-line").onchange = () => draw(anchorAt());
byId("locations").onchange = () => {
  if (!("diff" in run)) rows = rowsOf(run);
  draw(anchorAt());
};
(window.onhashchange = () => {
  const wanted = [Number(location.hash.slice(1)) - 1, ...[".failed", ".notable"].map((kind) => links.findIndex((it) => it.matches(kind))), 0];
  show(wanted.find((index) => runs[index]));
  pane.focus();
})();
