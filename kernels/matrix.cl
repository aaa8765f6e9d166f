// Arithmetic on learned 2x2 matrices. Those of a real layer leave `im` unused.

// Its own inverse.
INLINE Matrix oriented(Matrix m, bool transposed, bool conjugated) {
  if (transposed) m.re = m.re.xzyw, m.im = m.im.xzyw;
  if (conjugated) m.im = -m.im;
  return m;
}

INLINE Matrix read_matrix(__global const Real* scalars, bool is_complex) {
  __global const VECTOR(4)* rows = (__global const VECTOR(4)*)scalars;
  Matrix m = {rows[0], (VECTOR(4))(0)};
  if (is_complex) {
    const VECTOR(8) entries = (VECTOR(8))(m.re, rows[1]);
    m.re = entries.even;
    m.im = entries.odd;
  }
  return m;
}

// A CPU spreads a scalar over its lanes for free as it loads it, but needs a shuffle to take one
// out of a vector. Volatile keeps the compiler from joining the loads.
INLINE Matrix read_entries(volatile __global const Real* scalars, bool is_complex) {
  const uint parts = is_complex ? 2 : 1;
  Matrix m = {(VECTOR(4))(scalars[0], scalars[parts], scalars[2 * parts], scalars[3 * parts]),
              (VECTOR(4))(0)};
  if (is_complex) m.im = (VECTOR(4))(scalars[1], scalars[3], scalars[5], scalars[7]);
  return m;
}

INLINE void write_matrix(Matrix m, __global Real* scalars, bool is_complex) {
  __global VECTOR(4)* rows = (__global VECTOR(4)*)scalars;
  rows[0] = is_complex ? (VECTOR(4))(m.re.x, m.im.x, m.re.y, m.im.y) : m.re;
  if (is_complex) rows[1] = (VECTOR(4))(m.re.z, m.im.z, m.re.w, m.im.w);
}

INLINE Value row_times(VECTOR(2) re, VECTOR(2) im, Value a, Value b, bool is_complex) {
  if (!is_complex) return add_scaled(scaled(a, re.x), b, re.y);
  return add_product(multiply(a, value(re.x, im.x)), b, value(re.y, im.y));
}

INLINE void apply_matrix(Matrix m, Value* low, Value* high, bool is_complex) {
  const Value a = *low, b = *high;
  *low = row_times(m.re.lo, m.im.lo, a, b, is_complex);
  *high = row_times(m.re.hi, m.im.hi, a, b, is_complex);
}

// Adds the lanes that are `distance` apart: those of a into the lower one, and of b into the upper.
INLINE Lanes fold(Lanes a, Lanes b, uint distance) {
  const Parted x = {a}, y = {b};
  Parted own, other;
  UNROLL
  for (uint lane = 0; lane < LANES; ++lane) {
    own.each[lane] = lane & distance ? y.each[lane] : x.each[lane];
    other.each[lane] =
        lane & distance ? y.each[lane - distance] : x.each[(lane + distance) % LANES];
  }
  return own.all + other.all;
}

// Adds the matrix (a0, a1)^T (b0, b1), summed over the lanes.
INLINE VECTOR(4) add_outer_parts(VECTOR(4) sum, Lanes a0, Lanes a1, Lanes b0, Lanes b1) {
#if IS_CPU && LANES >= 4
  const Parted folded = {fold(fold(a0 * b0, a0 * b1, 1), fold(a1 * b0, a1 * b1, 1), 2)};
  UNROLL
  for (uint i = 0; i < LANES / 4; ++i) sum += folded.fours[i];
#else
  const Parted parted[] = {{a0}, {a1}, {b0}, {b1}};
  UNROLL
  for (uint lane = 0; lane < LANES; ++lane) {
    const VECTOR(2) a = (VECTOR(2))(parted[0].each[lane], parted[1].each[lane]);
    const VECTOR(2) b = (VECTOR(2))(parted[2].each[lane], parted[3].each[lane]);
    sum = a.xxyy * b.xyxy + sum;
  }
#endif
  return sum;
}

// The same for values, of which the second two are conjugated.
INLINE Matrix add_outer(Matrix sum, Value a0, Value a1, Value b0, Value b1, bool is_complex) {
  sum.re = add_outer_parts(sum.re, a0.re, a1.re, b0.re, b1.re);
  if (!is_complex) return sum;
  sum.re = add_outer_parts(sum.re, a0.im, a1.im, b0.im, b1.im);
  sum.im = add_outer_parts(sum.im, a0.im, a1.im, b0.re, b1.re);
  sum.im = add_outer_parts(sum.im, a0.re, a1.re, -b0.im, -b1.im);
  return sum;
}
