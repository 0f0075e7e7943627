// The package's error.

export class TilewiseError extends Error {
  /** @type {"TilewiseError"} */
  name = "TilewiseError";

  /**
   * @param {string} message
   * @param {string} code
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @param {string} message */
export const badOption = (message) => new TilewiseError(message, "bad-option");
