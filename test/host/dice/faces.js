const scripted = [];
let state = 20_240_229;

/** The next dice show these faces, in order; later ones come from a fixed seed. */
export function scriptDice(faces) {
  scripted.splice(0, Infinity, ...faces);
}

export function nextFace(lowest, highest) {
  if (scripted.length === 0) {
    // The Park–Miller generator.
    state = (state * 48_271) % 2_147_483_647;
    return lowest + (state % (highest - lowest + 1));
  }
  const face = scripted.shift();
  if (face < lowest || face > highest)
    throw new Error(`A d${highest} was scripted to show ${face}.`);
  return face;
}
