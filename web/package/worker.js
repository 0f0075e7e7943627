// A browser's worker, which keeps tables in IndexedDB.

import { serve } from "./serve.js";

const STORE = "tables";

/** The least milliseconds between two looks at a flag, and the most of the time that they may take. */
const FLAG_PAUSE = 30;
const FLAG_SHARE = 0.05;

/** @type {Map<string, Blob>} Their bytes stay on the disk until they are read. */
let files = new Map();
/** @type {IDBDatabase | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {import("./host.js").Shelf} */
const shelf = {
  async refresh() {
    try {
      if (!database) {
        const opening = indexedDB.open("tilewise");
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        database = await resultOf(opening);
        database.onversionchange = () => (database = void database?.close());
      }
      const store = database.transaction(STORE).objectStore(STORE);
      const [names, blobs] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
      files = new Map(names.map((name, index) => [String(name), blobs[index]]));
    } catch {
      // Where storage is forbidden, tables last as long as the worker.
      database = undefined;
    }
  },
  lengthOf: (name) => files.get(name)?.size,
  read(name, at, bytes) {
    const part = files.get(name)?.slice(at, at + bytes.length) ?? new Blob();
    bytes.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
    return part.size;
  },
  write(name, parts) {
    if (!database) return;
    const [file, transaction] = [new Blob(parts), database.transaction(STORE, "readwrite")];
    files.set(name, file);
    transaction.objectStore(STORE).put(file, name);
    // The search goes on, so the event loop would not get to it.
    transaction.commit();
  },
};

/** @param {string} address */
function canRead(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A page's security policy may forbid reading any blob. That must not pass for a raised flag. */
function canReadBlobs() {
  const address = URL.createObjectURL(new Blob());
  const can = canRead(address);
  URL.revokeObjectURL(address);
  return can;
}

/** @param {string} flag The address of a blob, which the pool revokes. */
function watch(flag) {
  let next = performance.now() + FLAG_PAUSE;
  return () => {
    const start = performance.now();
    if (start < next) return false;
    if (!canRead(flag)) {
      next = Infinity;
      return canReadBlobs();
    }
    const end = performance.now();
    next = end + Math.min(Math.max(FLAG_PAUSE, (end - start) / FLAG_SHARE), 10 * FLAG_PAUSE);
    return false;
  };
}

const work = serve(new URL("./tilewise_bg.wasm", import.meta.url), shelf, (message) => postMessage(message), watch);
onmessage = ({ data }) => work(data);
