const LISTEN_SECONDS = 3;

/** Swagger UI shows a response only once it has ended, and a live match's stream does not end. */
async function fetchBriefly(url, request) {
  const response = await fetch(url, request);
  if (!response.headers.get("Content-Type")?.includes("text/event-stream")) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let ending = "";
  setTimeout(() => {
    ending = `: This page listens for only ${LISTEN_SECONDS} seconds. Follow it with curl -N.\n`;
    reader.cancel();
  }, LISTEN_SECONDS * 1000);
  let text = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) text += read.value;
  return new Response(text + ending, response);
}

SwaggerUIBundle({
  url: new URL("openapi.json", location.href).href, // the address changes while a guide is open
  dom_id: "#docs",
  deepLinking: true,
  validatorUrl: null, // so that the page asks nothing of any other site
  requestInterceptor: (request) => Object.assign(request, { userFetch: fetchBriefly }),
});
