// The element type: LANES independent complex numbers. Real data leaves `im` unused.
//
//   REAL    float or double
//   LANES   1, 2, 4, 8 or 16
//   IS_CPU  lanes are vector registers, and one work-item does a whole tile
//   PTX     the compute capability, such as 90, where NVIDIA's inline assembly may be used; else 0

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

// A GPU must unroll to keep arrays in registers. A CPU need not, and then compiles far sooner.
#if IS_CPU
#define UNROLL_ON_GPU _Pragma("unroll 1")
#else
#define UNROLL_ON_GPU UNROLL
#endif

// PoCL's own prefetch() does nothing.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(address) __builtin_prefetch((const void*)(size_t)(address), 0, 2)
#elif PTX
#define PREFETCH(address) __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(address))
#else
#define PREFETCH(address) prefetch(address, 1)
#endif

// A store past the caches does not read its line first. Only a fence orders it with other stores.
#if IS_CPU && defined(__clang__) && defined(__x86_64__)
#define IS_STREAMED(tile_start) (STREAMS && (size_t)(tile_start) % 64 == 0)
#define STREAM(value, address) __builtin_nontemporal_store(value, address)
#define END_STREAMS __asm__ volatile("sfence" ::: "memory");
#else
#define IS_STREAMED(tile_start) false
#define STREAM(value, address)
#define END_STREAMS
#endif

typedef REAL Real;
typedef float float1;
#ifdef cl_khr_fp64
typedef double double1;
#endif
#define VECTOR(width) JOIN(REAL, width)
typedef VECTOR(LANES) Lanes;

typedef union {
  Lanes all;
  Real each[LANES];
  VECTOR(4) fours[(LANES + 3) / 4];
} Parted;

typedef struct __attribute__((aligned(sizeof(Lanes) < 16 ? 2 * sizeof(Lanes) : sizeof(Lanes)))) {
  Lanes re, im;
} Value;

INLINE Value value(Lanes re, Lanes im) {
  Value result = {re, im};
  return result;
}

INLINE Lanes* part_of(Value* z, uint part) { return part == 0 ? &z->re : &z->im; }
INLINE Value conjugate(Value a) { return value(a.re, -a.im); }
INLINE Value broadcast(VECTOR(2) z) { return value((Lanes)(z.x), (Lanes)(z.y)); }
INLINE Value add(Value a, Value b) { return value(a.re + b.re, a.im + b.im); }
INLINE Value subtract(Value a, Value b) { return value(a.re - b.re, a.im - b.im); }
INLINE Value times_minus_i(Value a) { return value(a.im, -a.re); }
INLINE Value scaled(Value a, Real s) { return value(a.re * s, a.im * s); }

INLINE Value add_scaled(Value sum, Value a, Real s) {
  return value(a.re * s + sum.re, a.im * s + sum.im);
}

INLINE Value multiply(Value a, Value b) {
  return value(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

INLINE Value add_product(Value sum, Value a, Value b) {
  return value(a.re * b.re + (sum.re - a.im * b.im), a.re * b.im + (sum.im + a.im * b.re));
}
