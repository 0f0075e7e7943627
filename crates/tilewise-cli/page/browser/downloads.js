// The parts of the page that are downloaded only when they are first needed.

/** It fires `ready` when something has arrived that the state does not hold, so that the page is drawn again. */
export const arrivals = new EventTarget();

export const announce = () => arrivals.dispatchEvent(new Event("ready"));

/**
 * @template Module
 * @param {() => Promise<Module>} download
 */
function onDemand(download) {
  /** @type {Promise<Module | undefined> | undefined} */
  let loading;
  const part = {
    /** @type {Module | undefined} */
    module: undefined,
    hasFailed: false,
    /** @returns {Promise<Module | undefined>} Nothing if the download has failed. */
    load: () => (loading ??= download().then((module) => (part.module = module), () => void (part.hasFailed = true)).finally(announce)),
  };
  return part;
}

export const lessons = onDemand(() => import("../lessons/frame.js"));

export const photos = onDemand(() => import("../photo/index.js"));

export const NO_PHOTOS = "The code for images did not download. Check the connection, then reload the page.";
