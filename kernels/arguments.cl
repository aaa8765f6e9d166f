// Every kernel takes its parameters, its table, and then its arrays: each a buffer, and the byte of
// it at which the array starts.

#define ARRAY(name) __global char *name, ulong name##_offset
#define CONSTANT_ARRAY(name) __global const char* restrict name, ulong name##_offset
#define START_OF(type, name) ((__global type*)(name + name##_offset))
