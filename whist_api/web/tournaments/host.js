// The form that creates a tournament, or a series of them.

/** @import {Option} from "../fields.js" */
import { seriesAddress, tournamentAddress } from "../address.js";
import { serverNow } from "../api/http.js";
import { profile } from "../api/player.js";
import { createSeries, SeriesApi } from "../api/series.js";
import { createTournament, TournamentApi } from "../api/tournaments.js";
import { element, fill } from "../dom.js";
import { CheckField, inputField, ListField, switcher } from "../fields.js";
import { duration } from "../format.js";
import { nameField, readyToPlay } from "../home/name.js";
import { DIFFICULTIES, TRUMPS, turnTimes } from "../home/rules.js";
import { _, pgettext } from "../i18n.js";
import { backLink, replaceWith, sheet, showPage, submit } from "../screens.js";
import { FORMAT_NAMES, FORMATS } from "./describe.js";
import { seasonFields, TimeField, titleField } from "./form-fields.js";
import { startAdvice } from "./hosting.js";
import { MOST_BOARDS, PbnField } from "./pbn-field.js";

/** @type {Option[]} */
const OPEN_FOR = [3 * 3600, 86400, 7 * 86400, 30 * 86400].map((seconds) => [
  String(seconds),
  duration(seconds),
  _("Then it closes, unless you close it sooner."),
]);

const A_SERIES = _("Members join once, and the events add up to a season’s table.");
/** @type {Option[]} */
const REPEATS = [
  ["", _("Only once")],
  ["week", _("Every week"), A_SERIES],
  ["day", _("Every day"), A_SERIES],
];

/** @param {AbortSignal} left */
export async function showHostForm(left) {
  const me = await profile();
  left.throwIfAborted();
  /** @type {Record<string, ReturnType<typeof driveFields | typeof boardFields>>} */
  const formats = {
    drive: driveFields(),
    duplicate: boardFields(turnTimes(), (name) => _("{name}’s duplicate", { name })),
    // Pairs always have a clock, so that nobody waits for ever.
    pairs: boardFields(turnTimes().slice(1), (name) => _("{name}’s pairs", { name }), "60"),
  };
  let format = "drive";
  const about = element("p", { class: "purpose" });
  const [fields, ofSeason] = [
    element("div", { class: "fields" }),
    element("div", { class: "fields" }),
  ];
  const title = titleField(null);
  const repeat = new ListField(_("Repeat"), REPEATS, draw);
  const starts = new TimeField(_("Starts"), null);
  const season = seasonFields({ events: null, best_of: null });
  const playing = new CheckField(
    _("I am playing too"),
    _("Or you can just run it, and follow the standings."),
  );
  playing.show(true);
  const go = element("button", { class: "button primary" });

  function draw() {
    const isSeries = Boolean(repeat.value);
    fill(about, FORMATS[format]);
    fill(fields, ...formats[format].nodes(isSeries));
    fill(ofSeason, ...(isSeries ? season.nodes : []));
    fill(
      starts.note,
      isSeries
        ? _("The first event. The rest start at the same time of day.")
        : startAdvice({ format }),
    );
    starts.input.required = isSeries;
    fill(go, isSeries ? _("Create the series") : _("Create the tournament"));
  }

  async function create() {
    const wanted = await formats[format].read(Boolean(repeat.value), starts.value);
    const host = await readyToPlay();
    const name = title.input.value.trim() || (host.name && formats[format].titleFor(host.name));
    const address = await (repeat.value ? holdSeries : holdOnce)({ ...wanted, format, name });
    if (!left.aborted) replaceWith(address);
  }

  /** @param {object} wanted */
  async function holdOnce(wanted) {
    const id = await createTournament({ ...wanted, starts_at: starts.value });
    if (playing.checked) await new TournamentApi(id, left).enter();
    return tournamentAddress(id);
  }

  /** @param {object} wanted */
  async function holdSeries(wanted) {
    const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const timetable = { every: repeat.value, starts_at: starts.input.value, time_zone };
    const { id, current_tournament_id } = await createSeries({
      ...wanted,
      ...timetable,
      ...season.read(),
    });
    if (playing.checked && current_tournament_id) {
      await new SeriesApi(id).join();
      await new TournamentApi(current_tournament_id, left).enter();
    }
    return seriesAddress(id);
  }

  const form = element(
    "form",
    { class: "stack roomy" },
    switcher(_("Format"), FORMAT_NAMES, (chosen) => {
      format = chosen;
      draw();
    }),
    about,
    title.node,
    element("div", { class: "fields" }, repeat.node, starts.node),
    ofSeason,
    fields,
    playing.node,
    nameField(me),
    go,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(go, create);
  };
  draw();
  showPage(_("Host a tournament"), { back: backLink(_("Back"), "#tournaments") }, sheet(form));
}

function driveFields() {
  const rounds = countField(_("Rounds"), _("Everyone plays one hand in each."));
  // A drive always has a clock, and no turn-up.
  const settings = settingFields(TRUMPS.slice(1), turnTimes().slice(1));
  const late = new CheckField(_("Let latecomers in"), _("They play from the next round."));
  return {
    titleFor: (/** @type {string} */ name) => _("{name}’s drive", { name }),
    nodes: () => [rounds.node, ...settings.nodes, late.node],
    read: async (/** @type {boolean} */ isSeries) => ({
      boards: rounds.input.valueAsNumber,
      settings: settings.read(),
      late_entry: late.checked,
      ...(!isSeries && { movement: "balanced" }),
    }),
  };
}

/**
 * The fields of a duplicate. A series shuffles its boards, and each event lasts until the next.
 * @param {Option[]} times
 * @param {(hostName: string) => string} titleFor
 * @param {string} [usualTime]
 */
function boardFields(times, titleFor, usualTime) {
  const boards = countField(_("Boards"), _("How many deals everyone plays."));
  const settings = settingFields([...TRUMPS.slice(1), TRUMPS[0]], times, usualTime);
  const openFor = new ListField(pgettext("how long a tournament lasts", "Open for"), OPEN_FOR);
  openFor.show(String(7 * 86400));
  let hasFile = false;
  const file = new PbnField((isChosen) => {
    hasFile = isChosen;
    fitFile(hasFile);
  });
  // Fixed now, so that another try is the same request.
  const opened = serverNow();

  /** @param {boolean} isUsed A file says how many boards there are, and has no turned-up card. */
  function fitFile(isUsed) {
    boards.node.hidden = boards.input.disabled = isUsed;
    settings.trump.offer((trump) => !isUsed || trump !== "turn_up");
    if (isUsed && settings.trump.value === "turn_up") settings.trump.show("rotation");
  }

  return {
    titleFor,
    /** @param {boolean} isSeries */
    nodes(isSeries) {
      fitFile(hasFile && !isSeries);
      return [!isSeries && file.node, boards.node, !isSeries && openFor.node, ...settings.nodes];
    },
    /**
     * @param {boolean} isSeries
     * @param {string | null} startsAt
     */
    async read(isSeries, startsAt) {
      const deals = isSeries ? null : await file.deals();
      const closes = (startsAt ? Date.parse(startsAt) : opened) + Number(openFor.value) * 1000;
      return {
        ...(deals ? { deals } : { boards: boards.input.valueAsNumber }),
        ...(!isSeries && { closes_at: new Date(closes).toISOString() }),
        settings: settings.read(),
      };
    },
  };
}

/**
 * @param {string} label
 * @param {string} about
 */
function countField(label, about) {
  const limits = { min: "1", max: String(MOST_BOARDS), required: "" };
  return inputField(label, { type: "number", value: "8", ...limits }, about);
}

/**
 * @param {Option[]} trumps
 * @param {Option[]} times
 * @param {string} [usualTime]
 */
function settingFields(trumps, times, usualTime = times[0][0]) {
  const trump = new ListField(_("Trump"), trumps);
  const difficulty = new ListField(_("Difficulty"), DIFFICULTIES);
  const turn = new ListField(_("Time for a turn"), times);
  difficulty.show("normal");
  turn.show(usualTime);
  return {
    trump,
    nodes: [trump.node, difficulty.node, turn.node],
    read: () => ({
      trump: trump.value,
      difficulty: difficulty.value,
      turn_seconds: Number(turn.value) || null,
    }),
  };
}
