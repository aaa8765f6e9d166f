// What the rounds do differently when their source and target are in local memory.

#undef PREFETCH
#define PREFETCH(address) (void)0

#undef BARRIER
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE);
