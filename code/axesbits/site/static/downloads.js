// Save a page's notebook or source instead of showing it. See downloads.py.
for (const link of document.querySelectorAll(".btn-download-notebook-button, .btn-download-source-button")) {
  link.download = decodeURIComponent(link.pathname.split("/").at(-1));
  if (location.protocol !== "file:") continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const save = (text) => {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: link.download }).click();
    };
    document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js`, save }));
  });
}
