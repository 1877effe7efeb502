// The opening explorer: the tree's turns in the position that is shown. It needs the engine only to go deeper.

import * as Desk from "page_board/desk.js";
import { DATA, byId, colourName, html, svg, text, token } from "page_board/dom.js";
import * as App from "analysis_board/app.js";
import { refill, turnWords } from "analysis_board/fields.js";
import * as Ratings from "analysis_board/game/ratings.js";
import * as Server from "analysis_board/server.js";
import * as Session from "analysis_board/session.js";

const FIRST_ROWS = 6;
const counted = new Intl.NumberFormat(document.documentElement.lang).format;
const gamesText = (count) => text("explorer.games", { count, number: counted(count) });
let screen; // {play, draw}
let tree = null; // at this position, once the server has answered
let visit = {}; // `played` counts the games while it goes deeper
let showsAll = false;

export let pointed = null; // the row whose turn is drawn on the board

export function arrive(next) {
  [screen, tree, pointed, visit] = [next, null, null, {}];
  byId("explorer").setAttribute("aria-busy", "true"); // the old rows stay, dimmed, so that the page does not jump
  if (Session.node().winner) App.showOnly({ explorer: false });
  else Server.ask("tree", Session.where()).then(learner(), Server.report);
}

// A function that takes the server's news, for as long as this position is shown.
function learner() {
  const mine = visit;
  return ({ played = undefined, ...news }) => {
    if (mine !== visit || App.name !== "analyse") return;
    visit.played = played;
    if (news.turns) tree = news;
    show(Boolean(news.turns));
  };
}

// Each part is [from, to, class], in shares of the whole width.
function bar(...parts) {
  const part = ([from, to, kind]) => svg("rect", { x: from, width: to - from, height: 1, class: kind });
  const shape = { class: "bar", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
  return svg("svg", shape, ...parts.map(part));
}

function row(entry, verdict = "", ...below) {
  const point = (at) => () => {
    pointed = tree && at;
    screen.draw();
  };
  const mine = visit;
  const events = {
    click: () => App.queue(() => mine === visit && screen.play(entry.turn)),
    ...{ pointerenter: point(entry), focus: point(entry), pointerleave: point(null), blur: point(null) },
  };
  return html("button", { class: "choice", ...events }, turnWords(entry.actions), verdict, ...below);
}

const note = (words) => (words ? [html("small", { class: "line" }, words)] : []);

function scoredRow(entry) {
  const { score, low, high, games, draws, proven, line } = entry;
  const [equal, mover] = [1 / Session.game.colours.length, Session.position().mover];
  const tick = (share, width, kind) => [share - width, share + width, kind];
  const range = bar([low, high, `band ${mover}`], tick(equal, 0.003, "equal"), tick(score, 0.012, "tick"));
  const facts = proven ? [] : [range, html("small", {}, gamesText(games))];
  const drawn = draws >= 0.005 ? text("explorer.draws", { share: Math.round(100 * draws) }) : "";
  const then = line.length > 1 ? text("analyse.then", { line: line.slice(1).join("; ") }) : "";
  return row(entry, Ratings.shown({ ...entry, chance: score }, true), ...facts, ...note(drawn + then));
}

function ownRow(entry) {
  const { games, wins, draws } = entry;
  const results = bar([0, wins / games, "won"], [(wins + draws) / games, 1, "lost"]);
  return row(entry, html("span", {}, gamesText(games)), results, ...note(text("explorer.results", entry)));
}

function showRows() {
  const groups = [
    ["", tree.turns, scoredRow],
    ["explorer.own", tree.own_turns, ownRow],
  ];
  const rows = ([heading, entries, make]) => [
    ...(heading && entries.length ? [html("h4", {}, text(heading))] : []),
    ...entries.slice(0, showsAll ? undefined : FIRST_ROWS).map(make),
  ];
  refill(byId("choices"), ...groups.flatMap(rows));
  const more = groups.reduce((sum, [, entries]) => sum + Math.max(0, entries.length - FIRST_ROWS), 0);
  byId("all-choices").textContent = text(showsAll ? "explorer.fewer" : "explorer.more", { count: more });

  const facts = { colour: colourName(Session.position().mover), games: gamesText(tree.tree_games), level: tree.level };
  const earlier = tree.earlier_games ? text("explorer.earlier", { games: gamesText(tree.earlier_games) }) : "";
  const state = tree.turns.length && tree.tree_games ? "about" : tree.turns.length ? "proven" : "ends";
  byId("explorer-note").textContent = text(`explorer.${state}`, facts) + earlier;
  const print = (colour) =>
    html("button", { click: () => App.queue(() => download(colour)) }, token(colour), colourName(colour));
  refill(byId("repertoires"), ...Session.game.colours.map(print));
  App.showOnly({ explorer: true, "all-choices": more, repertoire: tree.turns.length });
  byId("explorer").setAttribute("aria-busy", "false");
}

function show(hasNews) {
  const { played } = visit;
  const facts = { played, count: DATA.deeperGames };
  byId("deepen").textContent = text(played === undefined ? "explorer.deepen" : "explorer.stop", facts);
  if (!hasNews) return;
  showRows();
  screen.draw();
}

// On each site but those that are `taken` by the engine's turns, the score of the best turn with an anthill there.
export function markSites(taken) {
  const scores = new Map();
  for (const entry of pointed || !tree ? [] : tree.turns) {
    for (const site of entry.sites) if (!scores.has(site)) scores.set(site, entry);
  }
  const mark = ([site, { score, proven }]) => {
    const { x, y } = Session.board.cells[site];
    const label = proven ? { win: "✓", loss: "✗" }[proven] : String(Math.round(100 * score));
    const place = { class: `worth ${scores.get(site) === tree.turns[0] ? "best" : ""}`, "data-cell": site };
    const shapes = [svg("circle", { r: 19 }), svg("text", { y: 7.5 }, label)];
    return svg("g", { ...place, transform: `translate(${x} ${y}) scale(.02)` }, ...shapes);
  };
  for (const cell of taken) scores.delete(cell);
  byId("marks").prepend(...[...scores].map(mark));
}

const download = (colour) =>
  Server.download(`${text("explorer.file", { colour: colourName(colour).toLowerCase() })}.pdf`, {
    ...Session.where(),
    what: "repertoire",
    colour,
  });

export const commands = {
  deepen() {
    if (visit.played !== undefined) return App.arrive(); // which stops the engine; the games so far are kept
    const learn = learner();
    learn({ played: 0 });
    Server.think("deepen", Session.where(), learn).then(() => learn({}));
  },
  "all-choices"() {
    showsAll = !showsAll;
    if (tree) showRows();
  },
  async "count-game"() {
    const learn = learner();
    const { is_new: isNew } = await Server.ask("count_game", Session.where());
    learn({ played: visit.played, ...(await Server.ask("tree", Session.where())) });
    Desk.say(text(isNew ? "explorer.counted" : "explorer.known"));
  },
};
