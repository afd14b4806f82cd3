// Guides are swapped into the open document, and the pages that they replace are kept. So the API
// reference still has its Authorize token and its responses when the reader comes back to it.
const FOLDER = new URL(".", import.meta.url).href;
const pages = new Map([[location.pathname, { title: document.title, body: document.body }]]);

async function fetchPage(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  const { title, body } = new DOMParser().parseFromString(await response.text(), "text/html");
  return { title, body };
}

/** Shows the page that the address names. */
function show() {
  const page = pages.get(location.pathname);
  if (!page) return location.reload(); // it was last seen before a reload
  document.title = page.title;
  document.body = page.body;
  if (history.state) scrollTo(0, history.state.scrollY);
}

async function follow(url) {
  if (!pages.has(url.pathname)) pages.set(url.pathname, await fetchPage(url));
  history.replaceState({ scrollY }, ""); // the browser misjudges the place in a swapped page
  history.pushState(null, "", url);
  show();
  document.querySelector("main").focus({ preventScroll: true });
  (document.getElementById(url.hash.slice(1)) ?? document.body).scrollIntoView();
}

// The browser fetches the icon again when the address changes, so its URL must be absolute.
const icon = document.querySelector("link[rel=icon]");
icon.setAttribute("href", icon.href);

addEventListener("popstate", show);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const url = new URL(link.href);
  const isGuide = url.href.startsWith(FOLDER) && url.pathname.endsWith(".html");
  if (url.origin !== location.origin) {
    link.target = "_blank";
  } else if (url.pathname === location.pathname) {
    if (!url.hash) event.preventDefault(); // it would reload the page
  } else if (isGuide || pages.has(url.pathname)) {
    event.preventDefault();
    follow(url).catch(() => open(url));
  }
});

// The operator may have turned the table page off.
const play = await fetch(document.querySelector(".play").href, { method: "HEAD" });
document.documentElement.classList.toggle("no-play", !play.ok);
