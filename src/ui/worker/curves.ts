export { countCurves, formulasOf } from "../slow/curves.ts";
