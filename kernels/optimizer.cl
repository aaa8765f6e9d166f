// Steps of gradient descent, one work-item per scalar, by the rules of PyTorch's SGD and AdamW.
//
//   N_MOMENTS  how many an optimizer remembers per scalar: 0, 1 for momentum, or 2 for Adam

typedef struct {
  ulong n_scalars;
  Real rate;
  Real weight_decay;
  Real fading[2];       // What is left of each moment after a step.
  Real learning[2];     // What it takes from the new gradient.
  Real corrections[2];  // For moments that began at zero.
  Real epsilon;
} Parameters;

__kernel void descend(const Parameters parameters, __global const Real* table,
                      CONSTANT_ARRAY(gradients), ARRAY(values), ARRAY(moments)) {
  const size_t i = get_global_id(0);
  if (i >= parameters.n_scalars) return;
  __global Real* moment = START_OF(Real, moments) + i;
  const Real old = START_OF(Real, values)[i];
  const Real gradient = START_OF(const Real, gradients)[i];
#if N_MOMENTS == 2
  __global Real* second = moment + parameters.n_scalars;
  const Real mean = *moment = *moment * parameters.fading[0] + gradient * parameters.learning[0];
  const Real square = *second =
      *second * parameters.fading[1] + gradient * gradient * parameters.learning[1];
  const Real size = sqrt(square * parameters.corrections[1]) + parameters.epsilon;
  const Real change = mean * parameters.corrections[0] / size + old * parameters.weight_decay;
#else
  Real change = gradient + old * parameters.weight_decay;
  if (N_MOMENTS == 1) change = *moment = *moment * parameters.fading[0] + change;
#endif
  START_OF(Real, values)[i] = old - parameters.rate * change;
}
