// loops.ll is made from this file, in this folder, with
//   clang -O1 -gline-tables-only -fno-discard-value-names -fdebug-compilation-dir=. -S -emit-llvm loops.c

void matmul(int n, const float *a, const float *b, float *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 64; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * 64 + j];
      c[i * 64 + j] = sum;
    }
}

void duff(volatile short *to, const short *from, int count) {
  int n = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { *to = *from++;
  case 3:      *to = *from++;
  case 2:      *to = *from++;
  case 1:      *to = *from++;
          } while (--n > 0);
  }
}
