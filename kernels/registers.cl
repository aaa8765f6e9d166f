// Moves a work-item's values to or from registers that outlast the round. Follows address.cl.
//
//   START  which of them

INLINE void STEP(Value* v, Share share) {
  EACH_VALUE (i) MOVE(v[i], share.tile->kept_values[START + share.first * RADIX + i]);
}
