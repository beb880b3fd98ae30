// Runs the benchmarks that are named, or all of them.

import { parseArgs } from "node:util";

const ALL = ["overlaps", "garbage", "walkers", "bundles", "pairs"];
const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !ALL.includes(name));
if (unknown) throw new Error(`there is no benchmark "${unknown}"; there are ${ALL.join(", ")}`);

const all = {};
for (const name of positionals.length > 0 ? positionals : ALL) {
  const { results, print } = await import(`./${name}.js`);
  Object.assign(all, results);
  if (!values.json) {
    print();
    console.log();
  }
}
if (values.json) console.log(JSON.stringify(all, null, 2));
