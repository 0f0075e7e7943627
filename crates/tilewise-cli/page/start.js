// Says why the page cannot start. It is no module, since a browser loads none from a disk.

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement)) return;
    const fromDisk = "A browser cannot run this page from a disk. Serve its folder, as with “python3 -m http.server”, or run “tilewise serve”.";
    const broken = "The page did not download in full. Check the connection, then reload it.";
    document.getElementById("trouble")?.append(location.protocol === "file:" ? fromDisk : broken);
    document.getElementById("download")?.remove();
  },
  { capture: true },
);
