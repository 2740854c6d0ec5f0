// kernels.ll is made from this file, in this folder, with
//   clang -O2 -gline-tables-only -fno-discard-value-names -fdebug-compilation-dir=. -S -emit-llvm kernels.c

const char *secret = "no loop needs this line";
void note(int), flush(void);

void report(int n) {
  for (int i = 0; i < n; i++) {
    flush(); // </script><img src=x onerror=alert(3)> &amp;
#pragma nounroll
    for (int j = 0; j < n; j++)
      if (j & i)
        note(j);
  }
}

void scale(int *p, long n) {
  for (long i = 0; i < n; i++)
    p[i] *= 3;
}

void twice(int *p, long n) { scale(p, n); }
