// timer times LLVM's analyses on the IR files that are its arguments.
//
// It prints the number of blocks that it has read. Then, for each analysis
// named on standard input, it runs that on every function and prints the
// nanoseconds of processor time, so that its caller can take turns with it.

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include <ctime>
#include <iostream>
#include <map>

using namespace llvm;

int main(int argc, char **argv) {
  const std::map<std::string, void (*)(Function &)> analyses = {
      {"dom", [](Function &f) { DominatorTree tree(f); }},
      {"loops", [](Function &f) { DominatorTree tree(f); LoopInfo loops(tree); }},
      {"postdom", [](Function &f) { PostDominatorTree tree(f); }},
      {"cycles", [](Function &f) { CycleInfo().compute(f); }},
  };

  LLVMContext context; // owns the modules
  std::vector<Function *> bodies;
  size_t blocks = 0;
  for (const char *path : ArrayRef(argv + 1, argv + argc)) {
    SMDiagnostic fault;
    Module *module = parseIRFile(path, fault, context).release();
    if (!module) {
      fault.print("timer", errs());
      return 1;
    }
    for (Function &f : *module)
      if (!f.empty()) {
        bodies.push_back(&f);
        blocks += f.size();
      }
  }
  std::cout << blocks << std::endl;

  for (std::string name; std::cin >> name;) {
    auto analyse = analyses.at(name);
    std::clock_t start = std::clock();
    for (Function *f : bodies)
      analyse(*f);
    std::cout << int64_t(1e9 * (std::clock() - start) / CLOCKS_PER_SEC) << std::endl;
  }
}
