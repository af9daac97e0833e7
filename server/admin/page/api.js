// Asking the server. The token travels only in a header.

const RETRY_MS = 1000;
const TROUBLES = { 401: "Needs its token", 503: "Not ticking" };
const gate = document.querySelector("#gate"), field = gate.querySelector("input");

gate.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", field.value.trim());
  field.value = "";
  gate.close();
});

export async function get(path) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
  // A slow refusal may be of a token that has since been replaced.
  if (response.status === 401 && !gate.open && token === sessionStorage.getItem("token")) {
    gate.querySelector("#refused").hidden = !token;
    gate.showModal();
  }
  if (!response.ok) throw new Error(TROUBLES[response.status] ?? "Refused");
  return response;
}

/** A JSON heading, and `take`, which views the arrays after it one by one. */
export async function getParcel(path) {
  const buffer = await (await get(path)).arrayBuffer();
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const heading = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  function take(Type, length) {
    const array = new Type(buffer, offset, length);
    offset += array.byteLength;
    return array;
  }
  return { heading, take };
}

/** Repeat a request while the page is in sight. It returns true to go again at once. */
export async function poll(everyMs, request, onFailure = () => {}) {
  for (;;) {
    let due = performance.now() + everyMs;
    try {
      if (!document.hidden && !gate.open && (await request())) due = 0;
    } catch (error) {
      onFailure(error);
      due += RETRY_MS;
    }
    await new Promise((resume) => setTimeout(resume, due - performance.now()));
  }
}
