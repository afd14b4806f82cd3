// What the browser remembers. Matches, settings and the record live on the server, under the
// player's token. Every later release must read these keys as they are written here.

/** The anonymous player's token. */
export const playerToken = stored("localStorage", "whist.player");

/** The tokens that this browser had before that one, the latest first, with spaces between. */
export const formerTokens = stored("localStorage", "whist.former-players");

/** Settings for a table of friends, as JSON, that have yet to be moved to the server. */
export const friendsSettings = stored("localStorage", "whist.friends-settings");

/** A name that was typed and is not yet saved, after the id of its player and a space. */
export const nameDraft = stored("sessionStorage", "whist.name-draft");

/** The latest matches that this browser has opened or been called to, with spaces between. */
export const knownMatches = stored("localStorage", "whist.known-matches");

/**
 * The match and seat of a quick table at which this tab awaits the deal, and then the idempotency
 * key of any request that gave it up, with spaces between.
 */
export const quickSeat = stored("sessionStorage", "whist.quick-seat");

/**
 * How many rows of a list this tab shows.
 * @param {string} list
 */
export function rowsShown(list) {
  return stored("sessionStorage", `whist.rows.${list}`);
}

/**
 * A match's invite for a seat. The server tells it only once, so the host's tab keeps it.
 * @param {string} matchId
 * @param {string} seat
 */
export function invite(matchId, seat) {
  return stored("sessionStorage", `whist.invite.${matchId}.${seat}`);
}

/**
 * A tournament's invite. It outlasts the tab, since a tournament can run for days.
 * @param {string} tournamentId
 */
export function tournamentInvite(tournamentId) {
  return stored("localStorage", `whist.tournament.${tournamentId}`);
}

/**
 * The token of a tournament's link for the notice board.
 * @param {string} tournamentId
 */
export function spectatorToken(tournamentId) {
  return stored("localStorage", `whist.spectator.${tournamentId}`);
}

/**
 * The invite with which someone becomes this player's partner in a tournament.
 * @param {string} tournamentId
 */
export function partnerInvite(tournamentId) {
  return stored("localStorage", `whist.partner.${tournamentId}`);
}

/** @param {string} seriesId */
export function seriesInvite(seriesId) {
  return stored("localStorage", `whist.series.${seriesId}`);
}

/** Stands in for storage that is blocked or full, until the page closes. */
const unsaved = /** @type {Map<string, string>} */ (new Map());

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function stored(storage, key) {
  return {
    get() {
      try {
        return unsaved.get(key) ?? window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string} value */
    set(value) {
      try {
        window[storage].setItem(key, value);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
    /** Whether it has a value that closing the page would lose. */
    isUnsaved: () => unsaved.has(key),
  };
}

export function storageWorks() {
  try {
    localStorage.setItem("whist.probe", "");
    localStorage.removeItem("whist.probe");
    return true;
  } catch {
    return false;
  }
}
