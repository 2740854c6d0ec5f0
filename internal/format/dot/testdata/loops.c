int g(int);

int nested(int n, int *a) {
  int s = 0;
  for (int i = 0; i < n; i++)
    switch (a[i]) {
    case 1:
    case 2:
      continue;
    case 3:
      return s;
    default:
      for (int j = 0; j < i; j++)
        s += g("x|{\"<"[j]);
    }
  return s;
}

void endless(void) {
  for (;;)
    while (g(1))
      g(2);
}

void duff(int n) {
  switch (n % 3)
    do {
    case 0: g(0);
    case 1: g(1);
    case 2: g(2);
    } while (g(n));
}

void threaded(int *code) {
  static void *table[] = {&&step, &&stop};
step:
  g(*code);
  goto *table[*code++];
stop:
  while (g(3))
    ;
}
