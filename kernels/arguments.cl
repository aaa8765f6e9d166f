// Every kernel takes its parameters, its table, and then its arrays: each a buffer, and the byte of
// it at which the array starts.

#define ARRAY(name) __global char *name, ulong name##_offset
#define CONSTANT_ARRAY(name) __global const char* restrict name, ulong name##_offset
#define NO_ARRAY(name)           \
  __global char* const name = 0; \
  const ulong name##_offset = 0;
#define START_OF(type, name) ((__global type*)(name + name##_offset))
