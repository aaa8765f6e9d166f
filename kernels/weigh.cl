// Multiplies each part of a value by the weight that a view gives it. A weight of zero clears it.
//
//   VIEW, VIEW_SETTINGS  see views.cl
//   AT                   layout: the value's index
//   N_DISTINCT           LANES if the index differs from lane to lane, else 1

INLINE Lanes NAMED(weighed)(Lanes lanes, uint part, Share share, uint i) {
  const View view = {VIEW_SETTINGS};
  union {
    Lanes all;
    Real each[LANES];
  } weights;
  UNROLL
  for (uint lane = 0; lane < N_DISTINCT; ++lane) {
    const Point at = point(share, i, lane);
    const Spot seen = SEEN(view, EVALUATE(AT), part, at);
    weights.each[lane] = view.alternating && (seen.position & 1) ? -seen.weight : seen.weight;
  }
  const Lanes weight = N_DISTINCT == 1 ? (Lanes)(weights.each[0]) : weights.all;
  return weight == 0 ? (Lanes)(0) : lanes * weight;
}

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) {
    v[i] = value(NAMED(weighed)(v[i].re, 0, share, i), NAMED(weighed)(v[i].im, 1, share, i));
  }
}
