unsigned long in_library(unsigned long x, long n) {
  for (long i = 0; i < n; i++) // self 40, total 40
    x = (x ^ x >> 29) * 0x9e3779b97f4a7c15;
  return x;
}
