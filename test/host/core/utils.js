import { cleanHTML } from "./html.js";
import { strict } from "./strict.js";

const idSigns = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export const randomID = (length = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => idSigns[byte % 62]).join("");

export const getProperty = (object, path) =>
  path.split(".").reduce((value, step) => value?.[step], object);

const hasProperty = (object, path) => getProperty(object, path) !== undefined;

function setProperty(object, path, value) {
  const steps = path.split(".");
  const last = steps.pop();
  steps.reduce((inner, step) => (inner[step] ??= {}), object)[last] = value;
}

/** What is left of data that has been sent to the server. */
export const asSent = (data) => JSON.parse(JSON.stringify(data));

export function saveDataToFile(data, type, download) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

/** (T: common/utils/helpers, client/utils/helpers) */
export const utils = strict("foundry.utils", {
  cleanHTML,
  getProperty,
  hasProperty,
  randomID,
  saveDataToFile,
  setProperty,
});
