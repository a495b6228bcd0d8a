import { importSource } from "../tools/source.js";

const RUNS = 9;

function time(work) {
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return { ms: +runs.sort((a, b) => a - b)[RUNS >> 1].toFixed(1) };
}

export default async function () {
  const files = [
    "../fit/fit",
    "journey/journey",
    "journey/odds",
    "flower/flower",
    "flower/shares",
    "move-odds",
  ];
  const {
    fitRanges,
    arrivalOdds,
    flowerShares,
    stepsOf,
    directionOf,
    moveOddsOf,
    programmeExamples,
  } = await importSource(
    ...files.map((file) => `src/tables/programmes/${file}.ts`),
    "src/ui/programmes/examples.ts",
  );
  const voyage = programmeExamples().find(({ journey }) => journey);
  const weather = programmeExamples().find(({ flower }) => flower);
  const journey = (rolls) => arrivalOdds(moveOddsOf(voyage, stepsOf), 100, rolls);
  const flower = () => flowerShares(weather.flower, moveOddsOf(weather, directionOf));
  // 0.25%, 0.75% and so on up to 9.75%: no target is a whole number of totals.
  const twenty = Array.from({ length: 20 }, (_, i) => 0.25 + i / 2);
  console.table({
    "journey, 100 steps, 500 rolls": time(() => journey(500)),
    "fit, 20 outcomes on d100": time(() => fitRanges("1d100", twenty)),
    "fit, 8 outcomes on 2d6": time(() => fitRanges("2d6", [1, 4, 7, 11, 13, 17, 22, 25])),
    "fit, 20 outcomes on 3d20": time(() => fitRanges("3d20", twenty)),
    "hex flower, weather": time(flower),
  });
}
