// The settings dialog: the rules for solo matches and for friends, and this device's preferences.

/** @import {Preset} from "../api/lobby.js" */
/** @import {Settings} from "../api/types.js" */
import { save } from "../api/player.js";
import { friendsSettings } from "../device.js";
import { byId, element, fill } from "../dom.js";
import { switcher } from "../fields.js";
import { preferenceFields } from "../preferences.js";
import { submit } from "../screens.js";
import { RulesForm } from "./rules-form.js";

/** Among people, play does not stop after each trick, and nobody gets help. */
const AMONG_FRIENDS = /** @type {const} */ ({ advance: "auto", undo: false, hints: false });
const TABS = { solo: "Solo", friends: "Friends", device: "This device" };
const PURPOSES = {
  solo: "For new matches with three computers.",
  friends: "For new tables to which you invite friends.",
  device: "These apply at once, in every match.",
};

const dialog = byId("settings", HTMLDialogElement);

/**
 * The server keeps one set of settings for a player, so this device keeps those for friends.
 * @param {Preset[]} presets
 * @returns {Settings}
 */
export function settingsForFriends(presets) {
  const usual = { ...presets[0].settings, ...AMONG_FRIENDS };
  try {
    return { ...usual, ...JSON.parse(friendsSettings.get() ?? "{}") };
  } catch {
    return usual;
  }
}

/**
 * @param {Settings} settings Those for solo matches.
 * @param {Preset[]} presets
 * @param {(settings: Settings) => void} onSaved
 */
export function editSettings(settings, presets, onSaved) {
  const solo = new RulesForm(settings, presets);
  const friends = new RulesForm(settingsForFriends(presets), presets);
  const panels = { solo: solo.node, friends: friends.node, device: preferenceFields() };
  const [form, problem] = [byId("settings-form"), byId("settings-problem")];

  /** @param {keyof TABS} tab */
  function showTab(tab) {
    fill(form, element("p", { class: "purpose" }, PURPOSES[tab]), panels[tab]);
    form.scrollTop = 0;
  }

  async function saveBoth() {
    fill(problem);
    const [forSolo, forFriends] = [solo.changes(), friends.changes()];
    const saved = forSolo ? (await save({ settings: forSolo })).settings : settings;
    if (forFriends) {
      friendsSettings.set(JSON.stringify({ ...settingsForFriends(presets), ...forFriends }));
    }
    dialog.close();
    onSaved(saved);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    submit(byId("settings-save"), saveBoth, ({ message }) =>
      fill(problem, `Not saved. ${message}`),
    );
  };
  fill(byId("settings-tabs"), switcher("Which to change", TABS, showTab));
  fill(problem);
  dialog.showModal();
  showTab("solo");
}
