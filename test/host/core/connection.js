const listeners = {};
const ready = Promise.withResolvers();

/** Everything crosses as JSON, as it does over Foundry's socket. */
export async function request(kind, details = {}) {
  const { result, error } = JSON.parse(await window.toWorld(JSON.stringify({ kind, ...details })));
  if (error) throw new Error(error);
  return result;
}

export function listen(kind, listener) {
  listeners[kind] = listener;
}

export const startListening = ready.resolve;

window.fromWorld = async (json) => {
  await ready.promise;
  const event = JSON.parse(json);
  try {
    return JSON.stringify({ result: await listeners[event.kind](event) });
  } catch (error) {
    if (event.kind !== "query") console.error(error);
    return JSON.stringify({ error: error.message });
  }
};

/** The world as it was when this page joined. */
export const joined = await request("join");
export const v14 = joined.version === 14;
export const coreVersion = v14 ? "14.360" : "13.351";
