// Passes each element through the caller's hook. Follows address.cl, whose offsets are here the
// elements' numbers.
//
//   HOOK           the function, as host/codegen/hooks.cpp wraps it
//   FIRST          the number at an offset of zero
//   PERIOD         that the numbers are taken modulo, or 0
//   REAL_PART      for PART 1, the other part's step. One branch takes both, so their loads can
//   merge. TAKES_COMPLEX  likewise GIVES_COMPLEX

INLINE void NAMED(call)(Real* re, Real* im, Point at) {
  const Tile* tile = at.tile;
  Unsigned index = FIRST + NAMED(offset)(at) + NAMED(offset_along)(at);
#if PERIOD
  index %= PERIOD;
#endif
#if !TAKES_COMPLEX
  *re = HOOK(*re, index, tile->hook_arguments);
#elif GIVES_COMPLEX
  const VECTOR(2) result = HOOK((VECTOR(2))(*re, *im), index, tile->hook_arguments);
  *re = result.x;
  *im = result.y;
#else
  *re = HOOK((VECTOR(2))(*re, *im), index, tile->hook_arguments);
#endif
}

INLINE void NAMED(call_all)(Value* v, Share share, bool is_whole) {
#if PART == 1
  NAMED_IN(REAL_PART, call_all)(v, share, is_whole);
#endif
  EACH_VALUE (i) {
    Parted re = {*part_of(&v[i], PART)}, im = {v[i].im};
    UNROLL_ON_GPU
    for (uint lane = 0; lane < LANES; ++lane) {
      const Point at = point(share, i, lane);
      if ((is_whole || NAMED(is_filled)(at)) && NAMED(is_inside)(at)) {
        NAMED(call)(&re.each[lane], &im.each[lane], at);
      }
    }
    v[i].im = im.all;
    *part_of(&v[i], PART) = re.all;
  }
}

INLINE void STEP(Value* v, Share share) {
  if (NAMED(is_filled)(point(share, N_JOINED * RADIX - 1, LANES - 1))) {
    NAMED(call_all)(v, share, true);
  } else if (MAY_STRADDLE) {
    NAMED(call_all)(v, share, false);
  }
}
