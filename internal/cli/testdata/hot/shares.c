// Every marked loop does the same work in an iteration, so its share is known.
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#define MIX(x) (((x) ^ (x) >> 29) * 0x9e3779b97f4a7c15)
typedef unsigned long word;
word in_library(word x, long n);
volatile long unit = 10000;
volatile word sink = 1;

static inline __attribute__((always_inline)) word inlined(word x, long n) {
  for (long i = 0; i < n; i++) // self 30, total 30
    x = MIX(x);
  return x;
}

__attribute__((noinline)) word recursive(word x, long n, int depth) {
  if (depth == 0) {
    for (long i = 0; i < n; i++) // self 20, total 20
      x = MIX(x);
    return x;
  }
  for (long i = 0; i < unit / 5000; i++) // self 0, total 20
    x = recursive(x, n / 2, depth - 1) + 1;
  return x;
}

static void *work(void *unused) {
  for (long round = 0; round < unit / 20; round++) { // self 0, total 100
    word x = inlined(sink, unit);
    long n = unit;
    for (long i = 0; i < n; i++) // self 10, total 10
      x = MIX(x);
    x = recursive(x, 2 * unit, 2);
    x = in_library(x, 4 * unit);
    sink = inlined(x, 2 * unit);
  }
  return unused;
}

// Two processes, each with two threads.
int main(void) {
  pid_t child = fork();
  pthread_t thread;
  pthread_create(&thread, 0, work, 0);
  work(0);
  pthread_join(thread, 0);
  if (child > 0)
    wait(0);
}
