// Division by a run-time value, as a multiplication and a shift (Granlund and Montgomery).

typedef struct {
  uint value;
  uint multiplier;
  uint shift;
} Divisor;

// The dividend must be below 2^31, so that the sum cannot overflow.
static inline uint divide(uint dividend, Divisor divisor) {
  return (mul_hi(dividend, divisor.multiplier) + dividend) >> divisor.shift;
}
