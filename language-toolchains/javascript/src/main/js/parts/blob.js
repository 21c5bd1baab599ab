// Blob, File and FormData, and forms as the bodies of requests.

import { FormDataEncoder } from "form-data-encoder";
import { Blob, File, FormData } from "formdata-node";

Blob.prototype.bytes = async function bytes() {
  return new Uint8Array(await this.arrayBuffer());
};

/** Returns the chunks of a form, and their content type. */
export function encodeForm(form) {
  const encoder = new FormDataEncoder(form);
  return [encoder.encode(), encoder.contentType];
}

export function decodeForm(bytes, type) {
  const form = new FormData();
  const boundary = /^multipart\/form-data;.*boundary="?([^";]+)/i.exec(type)?.[1];
  if (boundary) {
    const sections = Buffer.from(bytes).toString("latin1").split(`--${boundary}`).slice(1, -1);
    for (const section of sections) form.append(...fieldOf(section));
  } else if (type.startsWith("application/x-www-form-urlencoded")) {
    for (const pair of new URLSearchParams(new TextDecoder().decode(bytes))) form.append(...pair);
  } else {
    throw new TypeError(`A body of the type "${type}" is not a form.`);
  }
  return form;
}

function fieldOf(section) {
  const headEnd = section.indexOf("\r\n\r\n");
  const head = Buffer.from(section.slice(0, headEnd), "latin1").toString();
  const content = Buffer.from(section.slice(headEnd + 4, -2), "latin1");
  const [name, fileName, type] = [
    /; name="(.*?)"/,
    /; filename="(.*?)"/,
    /^content-type: (.*)/im,
  ].map((pattern) => pattern.exec(head)?.[1]);
  return [
    name,
    fileName === undefined ? content.toString() : new File([content], fileName, { type }),
  ];
}

export { Blob, File, FormData };
