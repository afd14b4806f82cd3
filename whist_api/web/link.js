// A link to send to someone.

import { button, element } from "./dom.js";
import { _ } from "./i18n.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * @param {string} url
 * @param {string} label
 */
export function linkField(url, label) {
  const field = element("input", { readonly: "", value: url, "aria-label": label });
  field.onfocus = () => field.select();
  const copy = button(_("Copy link"), copyLink, "small primary");
  function copyLink() {
    field.select();
    // Unlike the clipboard API, this works on a plain-HTTP address of the home network too.
    if (!document.execCommand("copy")) return;
    copy.textContent = _("Copied ✓");
    copy.focus();
  }
  // Closing the system's sheet rejects, and is no fault.
  const share = () => navigator.share({ url }).catch(() => {});
  const canShare = "share" in navigator;
  return element(
    "div",
    { class: "link-field" },
    field,
    canShare && button(_("Share"), share, "small"),
    copy,
  );
}

/** A warning, if links to this page are of no use to anyone else. */
export function loopbackNote() {
  const text = _("Links to {host} open only on this computer.", { host: location.hostname });
  return LOOPBACK.includes(location.hostname) && element("p", { class: "note" }, text);
}
