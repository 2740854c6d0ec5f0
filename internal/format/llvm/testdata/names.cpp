// Symbols whose demangled names are hard to find the end of.
#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace {
struct A {
  int v;
  bool operator<(const A &o) const { return v < o.v; }
  int operator()(int n) const & { while (n--) std::cout << n; return v; }
  operator const char *() const { return "@x::y("; }
  A &operator,(int) { return *this; }
  int operator[](int i) { return i; }
  A *operator->() { return this; }
  virtual ~A() {}
};
}

struct B1 { virtual void f(); int x; };
struct B2 { virtual void g(); };
struct D : B1, B2 { void g() override; };
void D::g() { for (int i = 0; i < x; i++) f(); }

unsigned long long operator""_km(unsigned long long n) { while (n > 5) n /= 3; return n; }

template <char C, int N> auto each(int (&a)[N], void (*visit)(int)) -> decltype(a[0] > N) {
  for (int x : a) visit(x + C);
  return true;
}
template <class T> T three = T(3);
namespace ns { int count, totals[10]; thread_local std::string name; }

int use(std::vector<int> &v, std::map<std::string, int> &m, void (*visit)(int)) {
  static std::string s = "a";
  A a;
  a(3), a[1], (a, 1), a->v, a < a, (const char *)a;
  std::sort(v.begin(), v.end(), [&](auto x, int y) { return x > y; });
  int zeros[3] = {};
  each<'"'>(zeros, visit);
  std::function<int(int)> f = [](int x) { return x; };
  for (auto &[k, n] : m) std::cout << k << n << std::endl;
  for (int i = 0; i < ns::count; i++) ns::totals[i] += three<int>;
  ns::name += s;
  return f(1) + (v == v) + (m < m);
}
