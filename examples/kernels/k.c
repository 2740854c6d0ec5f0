// To make k.ll and k.opt.yaml again, from the root of the repository:
//   clang -O3 -march=haswell -g -fdebug-compilation-dir=. -S -emit-llvm -o examples/kernels/k.ll \
//     -fsave-optimization-record -foptimization-record-passes='loop-.*' examples/kernels/k.c

int lookup(int key);

void saxpy(float *y, const float *x, float a, long n) {
  // gyre:vectorized
  for (long i = 0; i < n; i++)
    y[i] += a * x[i];
}

void zero(int *p, long n) {
  for (long i = 0; i < n; i++)
    p[i] = 0;
}

float sum(const float *x, int n) {
  float s = 0;
  for (int i = 0; i < n; i++)
    s += x[i];
  return s;
}

void decode(int *keys, int n, int scale) {
  for (int i = 0; i < n; i++)
    keys[i] = lookup(keys[i]) / scale;
}

float dot4(const float *a, const float *b) {
  float s = 0;
  for (int i = 0; i < 4; i++)
    s += a[i] * b[i];
  return s;
}
