// The source of kernels*.ll, which leave out the lines and attributes that name a target:
//   clang-22 -O2 -g -fno-unroll-loops -fdebug-compilation-dir=/src -S -emit-llvm kernels.c
//   clang-14 -O1 -fno-discard-value-names -S -emit-llvm kernels.c -o kernels-llvm14.ll
int printf(const char *, ...);
#define KERNEL __attribute__((noinline))

struct item { short key; double weight; };

KERNEL int sum(const int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

KERNEL double heaviest(const struct item *from, const struct item *to) {
  double best = 0;
  for (; from != to; from++) {
    if (from->key < 0) break;
    if (from->weight > best) best = from->weight;
  }
  return best;
}

KERNEL int words(const char *s) {
  int n = 0;
  for (;;) switch (*s++) {
    case 0: return n;
    case ' ': case '\t': continue;
    case '#': while (*s && *s != '\n') s++; break;
    default: n++;
  }
}

KERNEL unsigned tangle(unsigned x) {
  if (x & 1) goto odd;
even:
  printf("%u\n", x /= 2);
  if (x < 2) return x;
odd:
  printf("%u\n", x -= x % 3);
  if (x > 4) goto even;
  return x + 100;
}

int main(void) {
  static int a[37];
  static struct item items[] = {{1, 2.5}, {4, 7.25}, {-1, 9}};
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < 37; i++) a[i] = i * i;
  printf("%d %g %d %u\n", sum(a, 37), heaviest(items, items + 3), words("a b #c\nde"), tangle(99));
}
