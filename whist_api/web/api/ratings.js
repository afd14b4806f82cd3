// Par.

/** @import {Schemas} from "./types.js" */
import { playerToken } from "../device.js";
import { request } from "./http.js";
import { matchPath } from "./lobby.js";

/**
 * @param {string} match
 * @param {number} number
 * @returns {Promise<Schemas["Par"]>}
 */
export function readPar(match, number) {
  return request("GET", `${matchPath(match)}/hands/${number}/par`, { token: playerToken.get() });
}
