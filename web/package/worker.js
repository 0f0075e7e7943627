// A browser's worker, which keeps tables in IndexedDB.

import { serve } from "./serve.js";

const STORE = "tables";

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

const work = serve(new URL("./tilewise_bg.wasm", import.meta.url), shelf, (message) => postMessage(message));
onmessage = ({ data }) => work(data);
