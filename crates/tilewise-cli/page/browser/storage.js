// The tab's own storage, which outlasts a reload. Where it is forbidden, the address alone does.

/** Other sites on the host share the storage. The number changes whenever the state's shape does. */
const PREFIX = `tilewise 4 ${location.pathname} `;

/** @param {string} name */
export function load(name) {
  try {
    return sessionStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * If the storage is full, the oldest images give way.
 * @type {(name: string, text: string) => void}
 */
export function store(name, text) {
  try {
    sessionStorage.setItem(PREFIX + name, text);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "QuotaExceededError")) return;
    const [oldest] = Object.keys(sessionStorage).filter((key) => key.startsWith(`${PREFIX}image `)).sort();
    if (!oldest) return;
    sessionStorage.removeItem(oldest);
    store(name, text);
  }
}
