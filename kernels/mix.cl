// Mixes two values for dft.cl: a + root(k) b, and a - root(k) b. Follows unity.cl.

INLINE void NAMED(mix)(Value* x, uint k, uint stage, Point at) {
  const bool is_turned = 4 * k >= LENGTH && k > 0;
  const Value a = x[0], b = is_turned ? times_minus_i(x[1]) : x[1];
  __constant Real* root = NAMED(unity)[is_turned ? k - LENGTH / 4 : k];
  if (k == 0 || 4 * k == LENGTH) {
    x[0] = add(a, b);
    x[1] = subtract(a, b);
  } else {
    // With the cosine taken out of the root, it all comes to six multiply-adds.
    const Value sheared = add_scaled(b, times_minus_i(b), -root[2]);
    x[0] = add_scaled(a, sheared, root[0]);
    x[1] = add_scaled(a, sheared, -root[0]);
  }
}
