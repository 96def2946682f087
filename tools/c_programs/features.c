// Never run: each part only makes the compiler emit some construct of LLVM IR.
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(16)));
enum Format { DENSE, COMPRESSED = 5, SINGLETON };

struct Node {
  struct Node *next;
  int level : 3;
  union { float value; long position; } payload;
  double block[3][2];
} head = {&head, 1, {1.5f}};
struct __attribute__((packed)) Entry { char tag; int index; } entries[3] = {{1, 2}, {0}, {3, 4}};

static const char *names[] = {"dense", "compressed\n", "längs"};
_Thread_local int current = 2;
__attribute__((weak)) long double epsilon = 1.25L;
__int128 capacity = (__int128)1 << 100;
int count;
extern int size __attribute__((alias("count")));

static void portable(void) {}
static void *choose(void) { return portable; }
void chosen(void) __attribute__((ifunc("choose")));
__attribute__((constructor)) static void start(void) { puts(names[current]); }
__attribute__((destructor, section(".late"))) static void stop(void) { chosen(); }

void spmv(int rows, const int *restrict positions, const int *restrict columns,
          const double *restrict values, const double *x, double *y) {
  for (int row = 0; row < rows; row++) {
    double sum = 0;
#pragma clang loop unroll_count(2)
    for (int at = positions[row]; at < positions[row + 1]; at++)
      sum += values[at] * x[columns[at]];
    y[row] = sum;
  }
}

int total(int terms, ...) {
  va_list list;
  va_start(list, terms);
  int sum = 0;
  while (terms--) sum += va_arg(list, int);
  va_end(list);
  return sum;
}

int dispatch(enum Format format, long step) {
  static void *targets[] = {&&even, &&odd};
  switch (format) {
    case DENSE: return 1;
    case COMPRESSED: return printf("%ld", step);
    case SINGLETON: step++;
  }
  goto *targets[step & 1];
even:
  return 3;
odd:
  return total(1, 4);
}

int claim(_Atomic int *lock, _Atomic float *sum) {
  int expected = 0;
  atomic_compare_exchange_weak(lock, &expected, 1);
  atomic_thread_fence(memory_order_acquire);
  *sum += 1;
  return atomic_fetch_or(lock, 2) + *lock;
}

Lanes blend(Lanes a, Lanes b) { return __builtin_shufflevector(a * b, b, 0, 5, -1, 3) + a[1]; }

double complex square(double complex z) { return z * z + fmax(1, cimag(z)) + lround(creal(z)); }

int builtins(unsigned mask, int length) {
  int sum, scratch[length];
  memset(scratch, 0, sizeof scratch);
  __builtin_prefetch(scratch);
  __builtin_assume(length > 0);
  if (__builtin_expect(__builtin_add_overflow(mask, length, &sum), 0)) __builtin_trap();
  __asm__ volatile("" : "+r"(mask) : : "memory");
  return __builtin_clz(mask) + __builtin_popcount(mask) + abs(length) + scratch[mask] + sum;
}

struct Node visit(struct Node node, void (*callback)(int)) {
  struct Node *copy = __builtin_assume_aligned(malloc(sizeof node), 16);
  *copy = node;
  callback(copy->level);
  free(copy);
  return node;
}
