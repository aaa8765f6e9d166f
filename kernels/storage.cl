// Conversions between the lanes that a round computes on and the formats that global memory holds.
//
//   HAS_16_BITS  some array's format is f16 or bf16, and not plain (the same as REAL)

#if LANES == 1
#define WIDE(name) name
#else
#define WIDE(name) JOIN(name, LANES)
#endif

#define STORED_plain REAL
#define STORED_f16 ushort
#define STORED_bf16 ushort
#define STORED(format) JOIN(STORED_, format)
typedef ushort ushort1;

INLINE Lanes decode_plain(Lanes stored) { return stored; }
INLINE Lanes encode_plain(Lanes lanes) { return lanes; }

#if HAS_16_BITS

INLINE Lanes decode_f16(WIDE(ushort) stored) { return WIDE(vload_half)(0, (const half*)&stored); }

INLINE WIDE(ushort) encode_f16(Lanes lanes) {
  WIDE(ushort) stored;
  JOIN(WIDE(vstore_half), _rte)(lanes, 0, (half*)&stored);
  return stored;
}

INLINE Lanes decode_bf16(WIDE(ushort) stored) {
  return WIDE(as_float)(WIDE(convert_uint)(stored) << 16);
}

// To the nearest, and to even at a tie. Rounding a NaN's bits could make it a number.
INLINE WIDE(ushort) encode_bf16(Lanes lanes) {
#if PTX >= 80
  union {
    Lanes all;
    Real each[LANES];
  } wide = {lanes};
  union {
    WIDE(ushort) all;
    ushort each[LANES];
  } narrow;
  UNROLL
  for (uint lane = 0; lane < LANES; ++lane) {
    uint twice;
    __asm__("cvt.rn.bf16x2.f32 %0, %1, %1;" : "=r"(twice) : "f"(wide.each[lane]));
    narrow.each[lane] = twice;
  }
  return narrow.all;
#else
  const WIDE(uint) bits = WIDE(as_uint)(lanes);
  const WIDE(uint) rounded = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  return WIDE(convert_ushort)(lanes == lanes ? rounded : (WIDE(uint))(0x7fc0));
#endif
}

#endif
