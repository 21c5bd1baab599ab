export const part = (id) => document.getElementById(id);

/** Text among the children stays text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The file is never given a type that a browser would show, and so run. */
export function downloadLink(label, name, contents) {
  const link = element("a", { download: name, href: "#" }, label);
  link.addEventListener("click", () => {
    const url = URL.createObjectURL(new Blob([contents()], { type: "application/octet-stream" }));
    link.href = url;
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  });
  return link;
}

/** A browser's storage may be full or turned off, and the page must work all the same. */
export function remembered(storageName, key, initial) {
  let latest = initial;
  let isStored = true;
  return {
    get() {
      try {
        return (isStored && JSON.parse(window[storageName].getItem(key))) || latest;
      } catch {
        return latest;
      }
    },
    /** Returns whether it will outlast the page. */
    set(value) {
      latest = value;
      try {
        window[storageName].setItem(key, JSON.stringify(value));
        isStored = true;
      } catch {
        isStored = false;
      }
      return isStored;
    },
  };
}
