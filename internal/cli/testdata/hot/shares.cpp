// Every marked loop does the same work in an iteration, so its share is known.
#include <numeric>
#include <vector>

using word = unsigned long;
extern "C" word in_library(word x, long n);
volatile long unit = 10000;
volatile word sink = 1;

static word mix(word x) { return (x ^ x >> 29) * 0x9e3779b97f4a7c15; }

template <int units> word repeat(word x) {
  long n = units * unit;
  for (long i = 0; i < n; i++) // self 30, total 30
    x = mix(x);
  return x;
}

struct Stage {
  virtual word run(word x) const = 0;
};

struct Fold : Stage {
  std::vector<char> items = std::vector<char>(3 * unit);
  word run(word x) const override {
    return std::accumulate(items.begin(), items.end(), x, [](word x, char) { return mix(x); }); // self 30, total 30
  }
};

int main() {
  Stage *volatile stage = new Fold;
  for (long round = 0; round < unit / 5; round++) { // self 0, total 100
    word x = stage->run(repeat<1>(sink));
    sink = in_library(repeat<2>(x), 4 * unit);
  }
}
