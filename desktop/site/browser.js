// What the workbench asks of the browser, apart from storage.

export const chooser = /** @type {HTMLInputElement} */ (document.getElementById('chooser'));

/** 32 random bits. */
export function entropy() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // A browser may ask where to put it before it reads it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

export function chooseFiles() {
  chooser.click();
}

/**
 * One of the site's own files.
 * @param {string} name
 */
export async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

/**
 * Copies a link to this site. If that fails, it leaves the link in the address bar.
 * @param {string} fragment
 */
export async function shareLink(fragment) {
  const link = new URL(fragment, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch (error) {
    history.replaceState({ madeHere: true }, '', link);
    throw error;
  }
}

/** The end of the link in the address bar. One that was made here is not opened in place of the work that it shows. */
export function linkToOpen() {
  return history.state?.madeHere ? '' : location.hash;
}

export function forgetLink() {
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
}

/** @param {string} title */
export function showTitle(title) {
  document.title = title;
}
