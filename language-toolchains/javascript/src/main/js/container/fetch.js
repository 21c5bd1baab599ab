// Node's own `fetch` ignores proxies, and the proxy is a container's only way out.

import { request as send } from "node:http";
import { buffer } from "node:stream/consumers";

const WITHOUT_BODY = [204, 205, 304];

export async function fetchThroughProxy(resource, options) {
  const request = new Request(resource, options);
  const body = Buffer.from(await request.arrayBuffer());
  const headers = { ...Object.fromEntries(request.headers), "content-length": body.length };
  const answer = await new Promise((resolve, reject) => {
    const { method, signal, url } = request;
    send(process.env.HTTP_PROXY, { method, path: url, headers, signal }, resolve)
      .on("error", reject)
      .end(body);
  });
  const bytes = await buffer(answer);
  if (answer.headers["x-cloche-refusal"]) throw new TypeError(bytes.toString().trim());
  const response = new Response(WITHOUT_BODY.includes(answer.statusCode) ? null : bytes, {
    status: answer.statusCode,
    statusText: answer.statusMessage,
    headers: answer.headers,
  });
  return Object.defineProperty(response, "url", { value: request.url });
}
