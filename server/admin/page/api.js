// Asking the server. The token travels only in a header.

const RETRY_MS = 1000;
const gate = document.querySelector("#gate");

gate.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", gate.querySelector("input").value);
  gate.close();
});

export async function get(path) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
  if (response.status === 401 && !gate.open) gate.showModal();
  if (!response.ok) throw new Error(response.status === 503 ? "Not ticking" : "Refused");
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
