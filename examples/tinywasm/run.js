// node run.js MODULE [INPUT...] runs a module and prints its output.
const fs = require("node:fs");

// run returns what a module prints. It stops when it reads past its input.
function run(bytes, input) {
  const output = [];
  const endOfInput = new Error("end of input");
  const read = () => {
    if (input.length === 0) throw endOfInput;
    return input.shift();
  };
  const env = { read, print: (n) => output.push(n) };
  try {
    new WebAssembly.Instance(new WebAssembly.Module(bytes), { env }).exports.run();
  } catch (error) {
    if (error !== endOfInput) throw error;
  }
  return output;
}

if (require.main === module) {
  const [path, ...input] = process.argv.slice(2);
  console.log(run(fs.readFileSync(path), input.map(Number)).join("\n"));
}
module.exports = { run };
