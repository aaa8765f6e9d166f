// The roots within one butterfly.
//
//   ROOTS  cosine, sine and tangent of -2 pi k / LENGTH, for each k in turn

__constant Real NAMED(unity)[LENGTH][3] = {ROOTS};

INLINE Value NAMED(rotate)(Value a, uint k) {
  if (k == 0) return a;
  if (4 * k == LENGTH) return times_minus_i(a);
  return multiply(a, value(NAMED(unity)[k][0], NAMED(unity)[k][1]));
}
