// The settings form. The server is the judge; the form only keeps a clash from being picked.

/** @import {Preset, Settings} from "../api/types.js" */
import { byId, element, fill } from "../dom.js";
import { capital } from "../words.js";

/** The settings that make a preset what it is. */
const VARIANTS = /** @type {const} */ (["trump", "target", "hands", "honours", "rubber"]);

const dialog = byId("settings", HTMLDialogElement);
const form = byId("settings-form", HTMLFormElement);
const select = (/** @type {string} */ name) => byId(`set-${name}`, HTMLSelectElement);
const checkbox = (/** @type {string} */ name) => byId(`set-${name}`, HTMLInputElement);

/**
 * @param {Settings} settings
 * @param {Preset[]} presets
 * @param {(settings: Settings) => unknown} onSave
 */
export function editSettings(settings, presets, onSave) {
  fill(
    select("preset"),
    ...presets.map((preset) => element("option", { value: preset.name }, titleOf(preset))),
    element("option", { value: "", disabled: "" }, "Custom"),
  );
  let edited = settings;
  write(edited, presets);
  form.onchange = ({ target }) => {
    const chosen = target === select("preset") && presets[select("preset").selectedIndex];
    const variants = chosen ? VARIANTS.map((name) => [name, chosen.settings[name]]) : [];
    edited = fitted({ ...edited, ...read(), ...Object.fromEntries(variants) });
    edited.preset = (presetOf(edited, presets) ?? presets[0]).name;
    write(edited, presets);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    onSave(edited);
  };
  dialog.showModal();
}

/**
 * @param {Settings} settings
 * @param {Preset[]} presets
 */
export function rulesName(settings, presets) {
  const preset = presetOf(settings, presets);
  return preset ? titleOf(preset) : "Custom";
}

/** @param {Preset} preset */
function titleOf({ name }) {
  return capital(name.replaceAll("_", " "));
}

/**
 * @param {Settings} settings
 * @param {Preset[]} presets
 */
function presetOf(settings, presets) {
  return presets.find((preset) =>
    VARIANTS.every((name) => preset.settings[name] === settings[name]),
  );
}

/**
 * The length of the match decides which other variants it can have.
 * @param {Settings} settings
 */
function offered({ target }) {
  /** @type {Record<string, boolean>} */
  const honours = { none: true, traditional: target === 5, capped: target !== null };
  return { honours, rubber: target !== null };
}

/** @param {Settings} settings */
function fitted(settings) {
  const { honours, rubber } = offered(settings);
  return {
    ...settings,
    honours: honours[settings.honours] ? settings.honours : "none",
    rubber: rubber && settings.rubber,
  };
}

function read() {
  // One list holds both targets and numbers of hands, since a match has one or the other.
  const [kind, number] = select("length").value.split(" ");
  return {
    target: kind === "target" ? Number(number) : null,
    hands: kind === "hands" ? Number(number) : null,
    trump: select("trump").value,
    honours: select("honours").value,
    difficulty: select("difficulty").value,
    turn_seconds: Number(select("turn_seconds").value) || null,
    advance: checkbox("advance").checked ? "manual" : "auto",
    rubber: checkbox("rubber").checked,
    undo: checkbox("undo").checked,
    hints: checkbox("hints").checked,
  };
}

/**
 * @param {Settings} settings
 * @param {Preset[]} presets
 */
function write(settings, presets) {
  const preset = presetOf(settings, presets);
  select("preset").value = preset?.name ?? "";
  byId("preset-description").textContent = preset?.description ?? "Your own mix of the variants.";
  select("length").value = settings.hands ? `hands ${settings.hands}` : `target ${settings.target}`;
  for (const name of /** @type {const} */ (["trump", "honours", "difficulty", "turn_seconds"])) {
    select(name).value = String(settings[name] ?? "");
  }
  for (const name of /** @type {const} */ (["rubber", "undo", "hints"])) {
    checkbox(name).checked = settings[name];
  }
  checkbox("advance").checked = settings.advance === "manual";

  const { honours, rubber } = offered(settings);
  for (const option of select("honours").options) option.disabled = !honours[option.value];
  checkbox("rubber").disabled = !rubber;
  byId("length-note").textContent = lengthNote(settings);
}

/** @param {Settings} settings */
function lengthNote(settings) {
  const { honours, rubber } = offered(settings);
  if (!rubber) return "A fixed number of hands has no honours and no rubber.";
  return honours.traditional ? "" : "Traditional honours need a game to 5.";
}
