struct P {int a; long b;};
void g(int);
int sum(struct P *p, int n) { int unused;
  int s = 0;
  for (int i = 0; i < n; i++)
    s += p[i].a;
  return s;
}
void nest(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      g(j);
}
