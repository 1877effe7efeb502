// The screen on which a game is played: people and the engine take turns.

import * as Cells from "page_board/cells.js";
import * as Desk from "page_board/desk.js";
import { DATA, byId, colourName, enable, html, matching, text, token } from "page_board/dom.js";
import * as Hand from "page_board/hand.js";
import * as App from "analysis_board/app.js";
import { advice } from "analysis_board/coach/advice.js";
import * as Lessons from "analysis_board/coach/lessons.js";
import * as Onward from "analysis_board/coach/onward.js";
import * as Tour from "analysis_board/coach/tour.js";
import { field, fillChoices, seatName } from "analysis_board/fields.js";
import * as Hint from "analysis_board/game/hint.js";
import * as Moves from "analysis_board/game/moves.js";
import * as Outlook from "analysis_board/game/outlook.js";
import * as Telling from "analysis_board/game/telling.js";
import * as Turn from "analysis_board/game/turn.js";
import * as NewGame from "analysis_board/new_game.js";
import * as Server from "analysis_board/server.js";
import * as Session from "analysis_board/session.js";

const ENGINE_PAUSE = 450; // milliseconds: a reply that comes sooner is not seen as a turn of its own
const SLOW = 4000; // milliseconds, after which a silent engine is explained
const ROUNDS_AT_A_STRETCH = 40; // when the engine has every seat, it then waits to be told to go on
let visit;
// The key of the game in which the engine may play. Only something that the user does sets it, and never a mere visit.
let running = null;

const seat = () => Session.seatOf(Session.position().mover);
const isLookingBack = () => Session.key !== Session.study.head;
const isOver = () => !isLookingBack() && (Boolean(Session.node().winner) || Session.isUndecided());
const isLive = () => !isLookingBack() && !isOver();
const isOpen = () => isLive() && !seat();
const onlyEngines = () => Session.study.seats.every(Boolean);
const isPaused = () => running !== Session.study.key;
const lastOwnTurn = () =>
  Session.path(Session.study.head)
    .slice(0, -1)
    .findLast(({ position }) => !Session.seatOf(position.mover));

const recentTurns = () => Telling.recentTurns().map((turn) => Telling.turn(turn, Session.study.coaches));

function tellWhereItStands() {
  const [node, told] = [Session.node(), recentTurns()];
  const colour = colourName(node.position.mover);
  if (node.winner) {
    const unseen = Session.path().length - 2 - Session.path().indexOf(lastOwnTurn());
    const said = [...told.slice(-Math.max(1, unseen)), Telling.win(node)];
    return Desk.say(said.join(" "), Session.seatOf(node.winner) ? "" : "good");
  }
  if (isOver()) return Desk.say(text("says.undecided"));
  if (seat() && isPaused()) told.push(text("says.paused", { colour }));
  Desk.say(told.join(" ") || (seat() ? "" : Hand.prompt(Session.game, node.position)));
}

export function arrive() {
  Session.goTo(Session.study.head);
  visit = {};
  Outlook.forget();
  Hint.forget();
  if (!isLive() || !seat()) running = null;
  tellWhereItStands();
  if (!isPaused()) letEnginePlay();
}

export function resume() {
  running = Session.study.key;
  App.arrive();
}

export function leave(next) {
  if (next !== "play") running = null;
}

// An earlier turn is only looked at: the game stays where it is, and so do the pieces in hand.
export function go(key) {
  Session.goTo(key);
  if (!isLookingBack()) return App.arrive();
  Server.cancel();
  visit = {};
  Outlook.forget();
  Hint.forget();
  show();
  Desk.say(key === Session.ROOT ? text("analyse.start") : Telling.turn(Session.node(), Session.study.coaches));
}

function warn(wasThreatened) {
  show();
  if (!Session.study.warns) return;
  const told = Outlook.threats.map(Telling.threat);
  if (told.length) Desk.say([...(Turn.isBegun() ? [] : recentTurns()), ...told].join(" "), "hint");
  else if (wasThreatened) Desk.say(text("says.threat_stopped"), "good");
}

async function think(job, facts, use) {
  const mine = visit;
  const slow = setTimeout(() => mine === visit && App.name === "play" && Desk.say(text("says.slow")), SLOW);
  await Server.think(job, { ...Session.where(), ...facts }, use);
  clearTimeout(slow);
}

async function letEnginePlay() {
  const [mine, where] = [visit, Session.where()];
  const pause = new Promise((resolve) => setTimeout(resolve, ENGINE_PAUSE));
  let turn;
  await think("turn", {}, (result) => (turn = result.turn));
  await pause;
  App.queue(async () => {
    if (mine !== visit || App.name !== "play") return;
    running = null; // until the turn is kept
    if (!turn) return show();
    await Session.change("play", { ...where, turn }).catch((error) => {
      show();
      throw error;
    });
    const { round, mover } = Session.node(Session.study.head).position;
    if (onlyEngines() && round % ROUNDS_AT_A_STRETCH === 0 && mover === DATA.colours[0]) App.arrive();
    else resume();
    Cells.reveal(...Session.node().actions.map(({ cell }) => cell));
  });
}

export async function submit(turn) {
  if (!isOpen()) return;
  const key = await Session.change("play", { turn });
  Session.dropHand();
  if (key === Session.study.head) return resume();
  App.arrive();
  Desk.say(text("says.kept_as_variation"), "hint");
}

export function choose(cell) {
  if (isOpen()) return Turn.choose(cell);
  const key = isLookingBack() ? "looking_back" : isOver() ? "game_over" : isPaused() ? "paused" : "engines_turn";
  Desk.say(text(`says.${key}`, { colour: colourName(Session.position().mover) }));
}

function showSeats() {
  const row = (colour) => {
    const choices = [0, ...DATA.levels].map((level) => [level, seatName(level)]);
    const select = fillChoices(html("select", { name: colour }), choices, Session.seatOf(colour));
    return field(html("span", {}, token(colour), ` ${colourName(colour)}`), select);
  };
  const key = `${Session.study.key} ${Session.study.seats}`;
  if (byId("seats").dataset.key !== key) byId("seats").replaceChildren(...Session.game.colours.map(row));
  byId("seats").dataset.key = key;
  for (const name of ["warns", "coaches"]) byId(name).checked = Session.study[name];
}

function showButtons() {
  const waits = isLive() && Boolean(seat()) && (onlyEngines() || isPaused());
  const isNew = isOpen() && Session.position().round === 1 && !Turn.isBegun();
  const invites = isNew && Session.study.coaches && !Tour.wasTaken && Tour.isPossible();
  const plays = isLive() && !waits && !invites;
  App.showOnly({ end: plays, pass: plays, undo: plays, hint: isLive() && !waits, pause: waits, tour: invites });
  App.showOnly({ "to-game": isLookingBack(), review: !isLive(), again: isOver(), "new-from-play": !isOver() });
  App.showOnly({
    "take-back": !onlyEngines() && !isLookingBack() && (!invites || lastOwnTurn()),
    allowance: !isOver(),
  });
  byId("again").classList.toggle("main", !Onward.show(isOver()));
  byId("pause").textContent = text(isPaused() ? "buttons.go_on" : "buttons.pause");
  enable("hint", isOpen());
  enable("take-back", lastOwnTurn() || Turn.isBegun());
}

function showCoach(advised) {
  if (advised) App.coach(Lessons.rule(), advised.message);
  else App.coach("", isLookingBack() ? text("says.looking_back") : isOver() ? Lessons.ending() : text("coach.waiting"));
  byId("coach").setAttribute("aria-busy", Outlook.isPending);
}

export function show() {
  const [{ warns, coaches }, { mover }] = [Session.study, Session.position()];
  if (isOpen() && (warns || coaches)) Outlook.refresh(warn);
  const [advised, hint] = [coaches && isOpen() && advice(), Hint.marks()];
  const danger = Outlook.threats.flatMap(({ actions }) => actions.map(({ cell }) => cell));
  Turn.show(isOpen(), { glows: { danger, hinted: hint?.cells ?? advised.cells ?? [] }, proposed: hint?.proposed });
  const thinks = isLive() && seat() && !isPaused();
  App.task(thinks ? [token(mover), text("state.thinks", { colour: colourName(mover) })] : Turn.state(), Turn.goal());
  if (coaches) showCoach(advised);
  showButtons();
  showSeats();
  Moves.show();
}

// In the middle of a turn, only its pieces go back.
async function takeBack() {
  if (Turn.isBegun()) {
    Session.dropHand();
    App.changed();
    return Desk.say(text("says.hand_taken_back"));
  }
  if (!lastOwnTurn()) return;
  await Session.change("take_back", { node: lastOwnTurn().key, was: Session.key });
  App.arrive();
  Desk.say(text("says.turn_taken_back"));
}

async function reseat(control) {
  const seats = matching("select", byId("seats")).map(({ value }) => Number(value));
  await Session.change("seat", { seats, warns: byId("warns").checked, coaches: byId("coaches").checked });
  Session.goTo(Session.study.head);
  if (seat()) Session.dropHand();
  if (control.matches("select")) resume();
  else App.arrive();
}

App.on("sitting", "change", reseat);

const hint = () => void (isOpen() && Hint.ask(think, show));

export const commands = {
  ...Onward.commands,
  hint,
  "take-back": takeBack,
  pause() {
    running = isPaused() ? Session.study.key : null;
    App.arrive();
  },
  tour: () => App.enter("tour"),
  "to-game": () => App.arrive(),
  again: () => NewGame.open(),
  review: () => App.enter("analyse"),
};
export const keys = { ...Turn.keys, h: hint };
export const view = Turn.view;
